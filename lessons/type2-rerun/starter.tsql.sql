-- 1. Close the current version of each customer who changed.
UPDATE d
SET valid_to = CAST(GETDATE() AS DATE), is_current = 0
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
WHERE d.is_current = 1
  AND (d.name IS DISTINCT FROM s.name
    OR d.city IS DISTINCT FROM s.city
    OR d.segment IS DISTINCT FROM s.segment);

-- 2. Open the next version of each customer who was closed today.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CAST(GETDATE() AS DATE), NULL, 1
FROM staging_customers AS s
JOIN dim_customers AS d ON d.customer_id = s.customer_id
WHERE d.valid_to = CAST(GETDATE() AS DATE);

-- 3. Open a first version for each new customer.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CAST(GETDATE() AS DATE), NULL, 1
FROM staging_customers AS s
WHERE NOT EXISTS (SELECT 1 FROM dim_customers AS d WHERE d.customer_id = s.customer_id);
