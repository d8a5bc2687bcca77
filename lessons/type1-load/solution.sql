-- 1. Overwrite the customers whom the dimension knows.
UPDATE dim_customers AS d
SET name = s.name, city = s.city, segment = s.segment
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id;

-- 2. Add the others.
INSERT INTO dim_customers (customer_id, name, city, segment)
SELECT s.customer_id, s.name, s.city, s.segment
FROM staging_customers AS s
WHERE NOT EXISTS (SELECT 1 FROM dim_customers AS d WHERE d.customer_id = s.customer_id);
