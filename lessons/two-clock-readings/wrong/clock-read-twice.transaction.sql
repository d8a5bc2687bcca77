BEGIN TRANSACTION;

-- 1. Close the current version of each customer who changed.
UPDATE dim_customers AS d
SET valid_to = CURRENT_TIMESTAMP, is_current = FALSE
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id
  AND d.is_current
  AND (d.name IS DISTINCT FROM s.name
    OR d.city IS DISTINCT FROM s.city
    OR d.segment IS DISTINCT FROM s.segment);

-- 2. Open a version for everyone who now has none: the changed and the new.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_TIMESTAMP, NULL, TRUE
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
);

COMMIT;
