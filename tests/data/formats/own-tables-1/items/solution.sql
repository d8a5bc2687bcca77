UPDATE dim_item d SET valid_to = CURRENT_DATE, is_current = 'N' FROM stg_item s
WHERE s.sku = d.sku AND d.is_current = 'Y' AND s.colour IS DISTINCT FROM d.colour;
INSERT INTO dim_item (sku, colour, valid_from) SELECT sku, colour, CURRENT_DATE FROM stg_item s
WHERE NOT EXISTS (SELECT 1 FROM dim_item d WHERE d.sku = s.sku AND is_current = 'Y' AND valid_to > CURRENT_DATE);
