UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id
  AND d.is_current
  AND (COALESCE(d.city, '') <> COALESCE(s.city, '')
    OR COALESCE(d.segment, '') <> COALESCE(s.segment, ''));

UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
WHERE d.is_current
  AND NOT EXISTS (SELECT 1 FROM staging_customers AS s WHERE s.customer_id = d.customer_id);

INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
FROM staging_customers AS s
WHERE NOT EXISTS (
    SELECT 1 FROM dim_customers AS d
    WHERE d.customer_id = s.customer_id AND d.is_current
);

UPDATE dim_customers AS d
SET name = s.name
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id;
