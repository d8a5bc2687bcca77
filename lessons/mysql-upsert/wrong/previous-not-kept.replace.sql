REPLACE INTO dim_customers (customer_id, name, city)
SELECT s.customer_id, s.name, s.city
FROM staging_customers AS s;
