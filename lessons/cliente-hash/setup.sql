-- Each test raises an error if the stored hashes break a rule of the task.
CREATE PROCEDURE test_hash_length AS
IF EXISTS (SELECT 1 FROM dim_cliente WHERE hash_linha IS NULL OR DATALENGTH(hash_linha) <> 32)
    THROW 50000, 'hash_linha must hold 32 bytes in every row.', 1;
SELECT 1 AS passed;
GO

CREATE PROCEDURE test_hash AS
IF EXISTS (
    SELECT 1
    FROM dim_cliente AS a
    JOIN dim_cliente AS b ON b.cliente_id = a.cliente_id
    WHERE IIF(a.hash_linha = b.hash_linha, 1, 0)
       <> IIF(a.nome IS NOT DISTINCT FROM b.nome AND a.cidade IS NOT DISTINCT FROM b.cidade, 1, 0)
)
    THROW 50000, 'Two versions of a customer must have the same hash_linha exactly when nome and cidade are the same.', 1;
SELECT 1 AS passed;
