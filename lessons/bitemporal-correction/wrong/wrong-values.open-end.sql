INSERT INTO customer_cities (customer_id, city, valid_from, valid_to, recorded_from, recorded_to)
SELECT m.customer_id, m.city, m.moved_on,
    (SELECT MIN(d.valid_from) FROM customer_cities AS d WHERE d.customer_id = m.customer_id),
    CURRENT_DATE, NULL
FROM moves AS m
WHERE NOT EXISTS (
    SELECT 1 FROM customer_cities AS d
    WHERE d.customer_id = m.customer_id AND d.valid_from <= m.moved_on
);

CREATE TEMPORARY TABLE refuted AS
SELECT d.customer_id, d.city AS old_city, m.city AS new_city, d.valid_from, m.moved_on, d.valid_to
FROM customer_cities AS d
JOIN moves AS m ON m.customer_id = d.customer_id
WHERE d.recorded_to IS NULL
  AND d.valid_from <= m.moved_on
  AND (m.moved_on < d.valid_to OR d.valid_to IS NULL)
  AND d.city IS DISTINCT FROM m.city;

UPDATE customer_cities AS d
SET recorded_to = CURRENT_DATE
FROM refuted AS r
WHERE d.customer_id = r.customer_id
  AND d.valid_from = r.valid_from
  AND d.recorded_to IS NULL;

INSERT INTO customer_cities (customer_id, city, valid_from, valid_to, recorded_from, recorded_to)
SELECT customer_id, old_city, valid_from, moved_on, CURRENT_DATE, NULL
FROM refuted;

INSERT INTO customer_cities (customer_id, city, valid_from, valid_to, recorded_from, recorded_to)
SELECT customer_id, new_city, moved_on, NULL, CURRENT_DATE, NULL
FROM refuted;
