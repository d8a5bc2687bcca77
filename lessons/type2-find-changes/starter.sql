-- This pairs every version with the extract. Keep only the customers who changed.
SELECT d.customer_id
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id;
