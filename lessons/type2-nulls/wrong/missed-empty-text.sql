-- 1. Close the current version of each customer who changed.
UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id
  AND d.is_current
  AND (COALESCE(d.name, '') <> COALESCE(s.name, '')
    OR COALESCE(d.city, '') <> COALESCE(s.city, '')
    OR COALESCE(d.segment, '') <> COALESCE(s.segment, ''));

-- 2. Open a version for everyone who now has none: the changed and the new.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
);
