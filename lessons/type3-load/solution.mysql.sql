-- 1. Record what is about to change, while the old values are still there.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON s.customer_id = d.customer_id
SET d.previous_city = CASE WHEN d.city <=> s.city THEN d.previous_city ELSE d.city END,
    d.previous_segment = CASE WHEN d.segment <=> s.segment THEN d.previous_segment ELSE d.segment END,
    d.last_change_date = CASE
        WHEN d.city <=> s.city AND d.segment <=> s.segment THEN d.last_change_date
        ELSE CURRENT_DATE
    END;

-- 2. Overwrite, and add the new customers.
UPDATE dim_customers AS d
JOIN staging_customers AS s ON s.customer_id = d.customer_id
SET d.name = s.name, d.city = s.city, d.segment = s.segment;

INSERT INTO dim_customers (customer_id, name, city, segment)
SELECT s.customer_id, s.name, s.city, s.segment
FROM staging_customers AS s
WHERE NOT EXISTS (SELECT 1 FROM dim_customers AS d WHERE d.customer_id = s.customer_id);
