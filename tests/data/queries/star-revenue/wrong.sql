SELECT Region, SUM(Amount) FROM dw.FactSales f JOIN dw.DimStore s ON s.StoreKey = f.StoreKey
WHERE ProductKey = 10 GROUP BY Region ORDER BY 1;
