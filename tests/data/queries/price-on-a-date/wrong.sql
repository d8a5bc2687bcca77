SELECT sku, market, price FROM Prices
WHERE price >= 20 AND TIMESTAMP '2025-03-01 12:00:00' BETWEEN effective_from AND COALESCE(effective_to, NOW());
