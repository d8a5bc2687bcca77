WITH stores AS (
    SELECT StoreKey, FIRST_VALUE(Region) OVER (PARTITION BY StoreCode ORDER BY StartDate DESC) AS Region FROM dw.DimStore
)
SELECT Region, SUM(Amount) FROM dw.FactSales f LEFT JOIN stores s ON s.StoreKey = f.StoreKey
WHERE ProductKey NOT IN (SELECT ProductKey FROM dw.DimProduct WHERE Category <> 'Food')
GROUP BY Region ORDER BY 1;
