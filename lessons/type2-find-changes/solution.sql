SELECT d.customer_id
FROM dim_customers AS d
JOIN staging_customers AS s ON d.customer_id = s.customer_id
WHERE d.is_current
  AND (d.name <> s.name
    OR d.city <> s.city
    OR d.segment <> s.segment);
