-- Makes the load fail on its INSERT, and raises an error unless what is wanted follows:
-- a 'rollback' of the UPDATE, or an 'error' for the caller.
CREATE PROCEDURE test_failed_insert @wanted VARCHAR(10) AS
DELETE FROM dim_cliente;
DELETE FROM staging_cliente;
INSERT INTO dim_cliente (cliente_id, nome, cidade, valido_de, valido_ate, atual)
VALUES (1, 'Ana', 'Porto', '2020-01-01', NULL, 1);
INSERT INTO staging_cliente (cliente_id, nome, cidade) VALUES (1, 'Ana', 'Lisboa');
ALTER TABLE dim_cliente ADD CONSTRAINT ck_test CHECK (cidade <> 'Lisboa');

DECLARE @failed BIT = 0;
BEGIN TRY
    EXEC carregar_dim_cliente;
END TRY
BEGIN CATCH
    SET @failed = 1;
    IF XACT_STATE() = -1 ROLLBACK;
END CATCH;

IF @wanted = 'rollback' AND NOT EXISTS (SELECT 1 FROM dim_cliente WHERE atual = 1 AND valido_ate IS NULL)
    THROW 50000, 'The INSERT failed, and the UPDATE before it was not rolled back.', 1;
IF @wanted = 'error' AND @failed = 0
    THROW 50000, 'The INSERT failed, and the caller got no error.', 1;
SELECT 1 AS passed;
