-- Écrivez ici le chargement quotidien de Warehouse.dbo.DimProduct.

SELECT * FROM Warehouse.dbo.[Stg Product];
