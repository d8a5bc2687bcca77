-- This adds Inès, and skips the customers who are already there. Make it update them.
INSERT INTO dim_customers (customer_id, name, city)
SELECT s.customer_id, s.name, s.city
FROM staging_customers AS s
ON DUPLICATE KEY UPDATE customer_id = s.customer_id;
