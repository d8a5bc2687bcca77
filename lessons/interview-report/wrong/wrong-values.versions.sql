SELECT d.segment,
    COUNT(DISTINCT d.customer_key) AS customers,
    SUM(o.amount) AS revenue
FROM orders AS o
LEFT JOIN dim_customers AS d
    ON d.customer_id = o.customer_id
    AND d.valid_from <= o.order_date
    AND (o.order_date < d.valid_to OR d.valid_to IS NULL)
GROUP BY d.segment;
