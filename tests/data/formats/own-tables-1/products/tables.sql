USE Warehouse;
GO
-- dialect: tsql
CREATE TABLE [dbo].[Stg Product] (RowId INT IDENTITY PRIMARY KEY, [Product Code] CHAR(5) NOT NULL, [Name] NVARCHAR(40) NOT NULL, Qty INT, Price DECIMAL(8,2), Total AS Qty*Price, Big BIGINT, Active BIT, CHECK (Qty >= 0 AND Price > Qty - 100000));
CREATE TABLE dbo.DimProduct (ProductKey INT IDENTITY PRIMARY KEY, [Product Code] CHAR(5) NOT NULL, [Name] NVARCHAR(40) NOT NULL, Price DECIMAL(8,2), Big BIGINT, Active BIT);
INSERT [dbo].[Stg Product] ([Product Code],[Name],Qty,Price,Big,Active) VALUES ('P1',N'Чай',1,2.5,9000000000,1);
