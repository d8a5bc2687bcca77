SELECT d.city, SUM(o.amount) AS revenue
FROM orders AS o
JOIN dim_customers AS d ON d.customer_id = o.customer_id
GROUP BY d.city;
