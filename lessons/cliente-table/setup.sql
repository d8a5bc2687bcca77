-- Each test raises an error if the table breaks a rule of the task.
CREATE PROCEDURE test_nulls AS
IF EXISTS (
    SELECT 1 FROM INFORMATION_SCHEMA.COLUMNS
    WHERE TABLE_NAME = 'dim_cliente'
      AND (COLUMN_NAME = 'valido_ate' AND IS_NULLABLE = 'NO'
        OR COLUMN_NAME IN ('cliente_id', 'nome', 'cidade', 'valido_de', 'atual') AND IS_NULLABLE = 'YES')
)
    THROW 50000, 'valido_ate must allow NULL, and the other columns must be NOT NULL.', 1;
SELECT 1 AS passed;
GO

CREATE PROCEDURE test_versions AS
INSERT INTO dim_cliente (cliente_id, nome, cidade, valido_de, valido_ate, atual)
VALUES (1, 'Ana', 'Porto', '2025-01-01', '2025-06-01', 0),
       (1, 'Ana', 'Lisboa', '2025-06-01', '2025-09-01', 0),
       (1, 'Ana', 'Porto', '2025-09-01', NULL, 1),
       (2, 'Ana', 'Porto', '2025-09-01', NULL, 1),
       (2000000000, REPLICATE('a', 100), REPLICATE('b', 100), '2025-01-01', NULL, 1);
SELECT 1 AS passed;
GO

CREATE PROCEDURE test_padding AS
INSERT INTO dim_cliente (cliente_id, nome, cidade, valido_de, valido_ate, atual)
VALUES (1, 'Ana', 'Porto', '2025-01-01', NULL, 1);
IF EXISTS (SELECT 1 FROM dim_cliente WHERE nome + cidade LIKE 'Ana %' OR cidade + nome LIKE 'Porto %')
    THROW 50000, 'nome and cidade must not be padded with spaces.', 1;
SELECT 1 AS passed;
GO

CREATE PROCEDURE test_large_key AS
-- The UNION copies the key's type without its IDENTITY.
SELECT cliente_sk INTO #chaves FROM dim_cliente UNION ALL SELECT cliente_sk FROM dim_cliente;
BEGIN TRY
    INSERT INTO #chaves (cliente_sk) VALUES (1000000000);
END TRY
BEGIN CATCH
    THROW 50000, 'The type of cliente_sk is too small. Every version takes a number, and the load stops when they run out.', 1;
END CATCH;
SELECT 1 AS passed;
GO

CREATE PROCEDURE test_primary_key AS
INSERT INTO dim_cliente (cliente_id, nome, cidade, valido_de, valido_ate, atual)
VALUES (1, 'Ana', 'Porto', '2025-01-01', NULL, 1);
BEGIN TRY
    SET IDENTITY_INSERT dim_cliente ON;
END TRY
BEGIN CATCH
    PRINT 'The key is no identity column, so it takes a value without that.';
END CATCH;
BEGIN TRY
    INSERT INTO dim_cliente (cliente_sk, cliente_id, nome, cidade, valido_de, valido_ate, atual)
    SELECT cliente_sk, 2, 'Rui', 'Braga', '2025-02-01', '2025-03-01', 0 FROM dim_cliente;
END TRY
BEGIN CATCH
    PRINT 'The second row was refused, as it should be.';
END CATCH;
IF (SELECT COUNT(*) FROM dim_cliente) > 1
    THROW 50000, 'dim_cliente accepted two rows with the same cliente_sk.', 1;
SELECT 1 AS passed;
