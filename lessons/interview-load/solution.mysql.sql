-- 1. Close the version of each customer whose city or segment changed.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
SET d.valid_to = CURRENT_DATE, d.is_current = FALSE
WHERE d.is_current
  AND (NOT (d.city <=> s.city)
    OR NOT (d.segment <=> s.segment));

-- 2. Close the version of each customer who has left.
UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
WHERE d.is_current
  AND NOT EXISTS (SELECT 1 FROM staging_customers AS s WHERE s.customer_id = d.customer_id);

-- 3. Open a version for everyone in the extract who now has none.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
);

-- 4. Overwrite the names.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
SET d.name = s.name;
