-- Give the sales of food by each store's present region.
SELECT present.Region, SUM(f.Amount) AS Revenue
FROM dw.FactSales f
JOIN dw.DimProduct p ON p.ProductKey = f.ProductKey
JOIN dw.DimStore s ON s.StoreKey = f.StoreKey
JOIN dw.DimStore present ON present.StoreCode = s.StoreCode AND present.IsCurrent = 1
WHERE p.Category = 'Food'
GROUP BY present.Region
ORDER BY present.Region;
