-- 1. End each version where the next one starts. The last has no next, and gets NULL.
UPDATE dim_customers AS d
SET valid_to = n.next_from
FROM (
    SELECT customer_id, valid_from,
        LEAD(valid_from) OVER (PARTITION BY customer_id ORDER BY valid_from) AS next_from
    FROM dim_customers
) AS n
WHERE d.customer_id = n.customer_id
  AND d.valid_from = n.valid_from
  AND n.next_from IS NOT NULL;

-- 2. Work out the flags from the mended ends.
UPDATE dim_customers
SET is_current = CASE WHEN valid_to IS NULL THEN TRUE ELSE FALSE END;
