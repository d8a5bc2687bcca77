DELETE FROM dim_customers;

WITH numbered AS (
    -- Number each day's entries, the last one first.
    SELECT customer_id, name, city, segment, is_deleted, CAST(changed_at AS DATE) AS valid_from,
        ROW_NUMBER() OVER (PARTITION BY customer_id, CAST(changed_at AS DATE) ORDER BY changed_at DESC) AS rn
    FROM customer_log
),
compared AS (
    -- Put each day's final state beside the one before it.
    SELECT customer_id, name, city, segment, is_deleted, valid_from,
        LAG(name) OVER (PARTITION BY customer_id ORDER BY valid_from) AS old_name,
        LAG(city) OVER (PARTITION BY customer_id ORDER BY valid_from) AS old_city,
        LAG(segment) OVER (PARTITION BY customer_id ORDER BY valid_from) AS old_segment,
        LAG(is_deleted) OVER (PARTITION BY customer_id ORDER BY valid_from) AS was_deleted
    FROM numbered
    WHERE rn = 1
),
periods AS (
    -- Keep the real changes. Each lasts until the next. A first state has NULL in was_deleted, so it is kept.
    SELECT customer_id, name, city, segment, is_deleted, valid_from,
        LEAD(valid_from) OVER (PARTITION BY customer_id ORDER BY valid_from) AS valid_to
    FROM compared
    WHERE is_deleted IS DISTINCT FROM was_deleted
       OR name IS DISTINCT FROM old_name
       OR city IS DISTINCT FROM old_city
       OR segment IS DISTINCT FROM old_segment
)
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT customer_id, name, city, segment, valid_from, valid_to, CASE WHEN valid_to IS NULL THEN 1 ELSE 0 END
FROM periods
WHERE is_deleted = 0;
