SELECT sku, market, price FROM shop.Prices
WHERE price > 20 AND effective_from <= '2025-03-01 12:00:00'
  AND (effective_to IS NULL OR effective_to >= '2025-03-01 12:00:00');
