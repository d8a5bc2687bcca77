INSERT INTO dim_customers (customer_id, name, city)
SELECT s.customer_id, s.name, s.city
FROM staging_customers AS s
ON DUPLICATE KEY UPDATE
    city = s.city,
    previous_city = CASE
        WHEN dim_customers.city <=> s.city THEN dim_customers.previous_city
        ELSE dim_customers.city
    END,
    name = s.name;
