-- Put the start of the next version beside each row, then keep the faults.
SELECT customer_id, valid_from, valid_to
FROM dim_customers
ORDER BY customer_id, valid_from;
