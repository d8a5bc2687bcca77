-- dialect: tsql
CREATE SCHEMA dw;
GO
CREATE TABLE dw.DimStore (
    StoreKey  INT PRIMARY KEY,
    StoreCode NVARCHAR(6) NOT NULL,
    Region    NVARCHAR(20) NOT NULL,
    StartDate DATE NOT NULL,
    EndDate   DATE,
    IsCurrent BIT NOT NULL
);
CREATE TABLE dw.DimProduct (ProductKey INT PRIMARY KEY, Category NVARCHAR(20));
CREATE TABLE dw.FactSales (
    SaleId     INT IDENTITY PRIMARY KEY,
    StoreKey   INT NOT NULL REFERENCES dw.DimStore (StoreKey),
    ProductKey INT NOT NULL,
    DateKey    INT NOT NULL,
    Amount     MONEY NOT NULL
);
INSERT dw.DimStore VALUES
    (1, 'S01', 'North', '2023-01-01', '2023-06-30', 0),
    (2, 'S02', 'South', '2023-01-01', NULL, 1),
    (3, 'S01', 'East', '2023-07-01', NULL, 1);
INSERT dw.DimProduct VALUES (10, 'Food'), (20, 'Toys');
INSERT dw.FactSales VALUES (1, 10, 20230214, 100), (3, 10, 20230801, 50), (2, 20, 20230801, 70), (2, 10, 20230802, 5);
