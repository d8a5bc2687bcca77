-- dialect: postgres
CREATE TABLE dim_shop (shop_sk INT PRIMARY KEY, shop TEXT NOT NULL, region TEXT, valid_from DATE, valid_to DATE);
CREATE TABLE sales (sale_id INT PRIMARY KEY, shop TEXT NOT NULL, sold_on DATE NOT NULL, amount NUMERIC(10, 2) NOT NULL);

INSERT INTO dim_shop VALUES
    (1, 'S1', 'North', '2025-01-01', '2025-06-01'),
    (2, 'S1', 'South', '2025-06-01', '9999-12-31'),
    (3, 'S2', 'North', '2025-02-01', '9999-12-31');
INSERT INTO sales VALUES (1, 'S1', '2025-03-01', 100), (2, 'S1', '2025-07-01', 50), (3, 'S2', '2025-04-01', 70.5);
