-- This finds the versions to close. Make it an UPDATE.
SELECT d.customer_id
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
WHERE d.is_current = 1
  AND (d.name <> s.name
    OR d.city <> s.city
    OR d.segment <> s.segment);
