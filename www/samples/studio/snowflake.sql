-- Close the products that changed.
UPDATE dim_product d
SET valid_to = CURRENT_DATE, is_current = FALSE
FROM stg_product s
WHERE d.sku = s.sku AND d.market = s.market
  AND d.is_current
  AND (d.title IS DISTINCT FROM s.title
    OR d.brand IS DISTINCT FROM s.brand
    OR d.list_price IS DISTINCT FROM s.list_price);

-- Open a version for each one that has none.
INSERT INTO dim_product
    (sku, market, title, brand, list_price,
     valid_from, valid_to, is_current)
SELECT s.sku, s.market, s.title, s.brand, s.list_price,
       CURRENT_DATE, NULL, TRUE
FROM stg_product s
LEFT JOIN dim_product d
  ON d.sku = s.sku AND d.market = s.market AND d.is_current
WHERE d.sku IS NULL;
