SELECT d.city, SUM(o.amount) AS revenue
FROM orders AS o
JOIN dim_customers AS d ON d.customer_key = o.customer_key
GROUP BY d.city;
