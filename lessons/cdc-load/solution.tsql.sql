-- 1. Keep each customer's last event.
SELECT customer_id, name, city, segment, op
INTO #last_events
FROM (
    SELECT customer_id, name, city, segment, op,
        ROW_NUMBER() OVER (PARTITION BY customer_id ORDER BY committed_at DESC) AS rn
    FROM customer_cdc
) AS numbered
WHERE rn = 1;

-- 2. Close the version of each customer who was deleted or who changed.
UPDATE d
SET valid_to = CAST(GETDATE() AS DATE), is_current = 0
FROM dim_customers AS d
JOIN #last_events AS s ON d.customer_id = s.customer_id
WHERE d.is_current = 1
  AND (s.op = 'D'
    OR d.name IS DISTINCT FROM s.name
    OR d.city IS DISTINCT FROM s.city
    OR d.segment IS DISTINCT FROM s.segment);

-- 3. Open a version for each customer who exists and now has none.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CAST(GETDATE() AS DATE), NULL, 1
FROM #last_events AS s
WHERE s.op <> 'D'
  AND NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current = 1
  );
