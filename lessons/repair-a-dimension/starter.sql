-- next_from is what valid_to should be. Write it there, and mend the flags.
SELECT customer_id, valid_from, valid_to, is_current,
    LEAD(valid_from) OVER (PARTITION BY customer_id ORDER BY valid_from) AS next_from
FROM dim_customers;
