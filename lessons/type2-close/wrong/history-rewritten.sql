-- 1. Close the current version of each customer who changed.
UPDATE dim_customers AS d
SET valid_to = CURRENT_DATE, is_current = FALSE
FROM staging_customers AS s
WHERE d.customer_id = s.customer_id
  AND (d.name <> s.name
    OR d.city <> s.city
    OR d.segment <> s.segment);
