CREATE TABLE orders (
    order_id INT NOT NULL,
    customer_id INT NOT NULL,
    order_date DATE NOT NULL,
    amount DECIMAL(10,2) NOT NULL,
    customer_key INT NOT NULL
);

-- The example's orders, each with the key of the version that held on its date.
INSERT INTO orders (order_id, customer_id, order_date, amount, customer_key)
SELECT o.order_id, o.customer_id, o.order_date, o.amount, d.customer_key
FROM (
    SELECT 101 AS order_id, 1 AS customer_id, CAST('2026-02-01' AS DATE) AS order_date, 40.00 AS amount
    UNION ALL SELECT 102, 2, CAST('2026-02-10' AS DATE), 12.90
    UNION ALL SELECT 103, 3, CAST('2026-02-20' AS DATE), 80.00
    UNION ALL SELECT 104, 1, CAST('2026-03-14' AS DATE), 60.00
    UNION ALL SELECT 105, 1, CAST('2026-03-15' AS DATE), 25.50
) AS o
JOIN dim_customers AS d
  ON d.customer_id = o.customer_id
  AND d.valid_from <= o.order_date
  AND (o.order_date < d.valid_to OR d.valid_to IS NULL)
ORDER BY o.order_id;

-- Hidden histories have other versions. Two in three of those get an order on their first day, all of one amount.
INSERT INTO orders (order_id, customer_id, order_date, amount, customer_key)
SELECT 200 + customer_key, customer_id, valid_from, 19.90, customer_key
FROM dim_customers
WHERE customer_key % 3 <> 0
  AND customer_key NOT IN (SELECT customer_key FROM orders);
