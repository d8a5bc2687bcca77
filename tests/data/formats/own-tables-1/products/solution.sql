USE Warehouse;
GO
IF NOT EXISTS (SELECT 1 FROM dbo.DimProduct WHERE ProductKey = -1)
BEGIN
 SET IDENTITY_INSERT dbo.DimProduct ON;
 INSERT dbo.DimProduct (ProductKey,[Product Code],[Name]) VALUES (-1,'N/A','Unknown');
 SET IDENTITY_INSERT dbo.DimProduct OFF;
END
MERGE dbo.DimProduct d USING dbo.[Stg Product] s ON s.[Product Code] = d.[Product Code]
WHEN MATCHED THEN UPDATE SET [Name]=s.[Name], Price=s.Price, Big=s.Big, Active=s.Active
WHEN NOT MATCHED THEN INSERT ([Product Code],[Name],Price,Big,Active) VALUES (s.[Product Code],s.[Name],s.Price,s.Big,s.Active);
