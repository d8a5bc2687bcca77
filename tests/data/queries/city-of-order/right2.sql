SELECT order_id, (SELECT city FROM dim_customer d WHERE d.customer_id = o.customer_id AND valid_from <= order_date
                  ORDER BY valid_from DESC LIMIT 1)
FROM orders o;
