-- Each order has the key of a version. Join it to that version, and add up by city.
SELECT o.order_id, o.customer_key, o.amount
FROM orders AS o;
