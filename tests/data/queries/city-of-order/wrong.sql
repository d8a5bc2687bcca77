SELECT order_id, city FROM orders JOIN dim_customer USING (customer_id) WHERE order_date BETWEEN valid_from AND valid_to;
