-- 1. Close the version of each customer whose city or segment changed.
UPDATE d
SET valid_to = CAST(GETDATE() AS DATE), is_current = 0
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
WHERE d.is_current = 1
  AND (d.city IS DISTINCT FROM s.city
    OR d.segment IS DISTINCT FROM s.segment);

-- 2. Close the version of each customer who has left.
UPDATE d
SET valid_to = CAST(GETDATE() AS DATE), is_current = 0
FROM dim_customers AS d
WHERE d.is_current = 1
  AND NOT EXISTS (SELECT 1 FROM staging_customers AS s WHERE s.customer_id = d.customer_id);

-- 3. Open a version for everyone in the extract who now has none.
INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CAST(GETDATE() AS DATE), NULL, 1
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current = 1
);

-- 4. Overwrite the names.
UPDATE d
SET name = s.name
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id;
