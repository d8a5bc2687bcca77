INSERT INTO dim_customers (customer_id, name, city)
SELECT s.customer_id, s.name, s.city
FROM staging_customers AS s
ON DUPLICATE KEY UPDATE
    previous_city = dim_customers.city,
    city = s.city,
    name = s.name;
