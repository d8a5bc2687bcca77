-- 1. Close the current version of each customer who changed.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
SET d.valid_to = CURRENT_DATE, d.is_current = FALSE
WHERE d.is_current
  AND (d.name <> s.name
    OR d.city <> s.city
    OR d.segment <> s.segment);
