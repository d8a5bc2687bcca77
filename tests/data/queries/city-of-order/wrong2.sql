SELECT order_id, city FROM orders JOIN dim_customer USING (customer_id) WHERE is_current = 'Y';
