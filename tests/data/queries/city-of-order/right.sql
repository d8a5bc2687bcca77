-- List each order with the city where its customer lived on that day.
SELECT o.order_id, d.city
FROM orders o
JOIN dim_customer d ON d.customer_id = o.customer_id AND o.order_date >= d.valid_from AND o.order_date < d.valid_to;
