-- dialect: postgres
CREATE TABLE dim_customer (
    customer_sk SERIAL PRIMARY KEY,
    customer_id VARCHAR(8) NOT NULL,
    name        VARCHAR(40),
    city        VARCHAR(40),
    valid_from  DATE,
    valid_to    DATE,
    is_current  CHAR(1)
);
CREATE TABLE orders (order_id INT PRIMARY KEY, customer_id VARCHAR(8), order_date DATE, amount DECIMAL(8, 2));

INSERT INTO dim_customer (customer_id, name, city, valid_from, valid_to, is_current) VALUES
    ('C1', 'Marc', 'Paris', '2024-01-01', '2024-03-15', 'N'),
    ('C2', 'Sophie', 'Nice', '2024-01-01', '9999-12-31', 'Y'),
    ('C1', 'Marc', 'Lyon', '2024-03-15', '9999-12-31', 'Y');
INSERT INTO orders VALUES (1, 'C1', '2024-02-01', 40), (2, 'C1', '2024-04-01', 25.50), (3, 'C2', '2024-04-02', 80);
