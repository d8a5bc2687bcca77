-- 1. Close the current version of each customer who changed.
UPDATE d
SET valid_to = CAST(GETDATE() AS DATE), is_current = 0
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
WHERE d.is_current = 1
  AND (d.name <> s.name
    OR d.city <> s.city
    OR d.segment <> s.segment);
