SELECT sku, market, price FROM Prices p
WHERE price > 20 AND version = (SELECT MAX(version) FROM Prices o
                                WHERE o.sku = p.sku AND o.market = p.market AND effective_from <= '2025-03-01 12:00:00');
