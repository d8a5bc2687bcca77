UPDATE customers_scd6
SET valid_to = '2026-03-14', is_current = FALSE
WHERE customer_id = 1 AND is_current = TRUE;

INSERT INTO customers_scd6
    (customer_id, name, city, current_city, segment, current_segment, valid_from, valid_to, is_current)
VALUES (1, 'Marc', 'Lyon', 'Lyon', 'Premium', 'Premium', '2026-03-15', NULL, TRUE);

UPDATE customers_scd6
SET current_city = 'Lyon', current_segment = 'Premium'
WHERE customer_id = 1;
