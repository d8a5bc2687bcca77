UPDATE customers_scd6
SET valid_to = '2026-03-14', is_current = 0
WHERE customer_id = 1 AND is_current = 1;

INSERT INTO customers_scd6
    (customer_id, name, city, current_city, segment, current_segment, valid_from, valid_to, is_current)
VALUES (1, 'Marc', 'Lyon', 'Lyon', 'Premium', 'Premium', '2026-03-15', NULL, 1);

UPDATE customers_scd6
SET current_city = 'Lyon', current_segment = 'Premium'
WHERE customer_id = 1;
