-- 1. Close the current version of each customer who changed.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
SET d.valid_to = CURRENT_DATE, d.is_current = FALSE
WHERE d.is_current
  AND (NOT (d.name <=> s.name)
    OR NOT (d.city <=> s.city)
    OR NOT (d.segment <=> s.segment));

-- 2. Open a version for everyone who now has none: the changed and the new.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
);

-- 3. Give each new order the key of the version that held on its date.

SELECT * FROM orders;
