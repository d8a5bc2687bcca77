-- 1. Keep each customer's last event.

-- 2. Close the version of each customer who was deleted or who changed.

-- 3. Open a version for each customer who exists and now has none.

SELECT * FROM customer_cdc ORDER BY customer_id, committed_at;
