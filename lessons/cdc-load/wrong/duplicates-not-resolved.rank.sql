CREATE TEMPORARY TABLE last_events AS
SELECT customer_id, name, city, segment, op
FROM (
    SELECT customer_id, name, city, segment, op,
        RANK() OVER (PARTITION BY customer_id ORDER BY committed_at DESC) AS rn
    FROM customer_cdc
) AS numbered
WHERE rn = 1;

UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
FROM last_events AS s
WHERE d.customer_id = s.customer_id
  AND d.is_current
  AND (s.op = 'D'
    OR d.name IS DISTINCT FROM s.name
    OR d.city IS DISTINCT FROM s.city
    OR d.segment IS DISTINCT FROM s.segment);

INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
FROM last_events AS s
WHERE s.op <> 'D'
  AND NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
  );
