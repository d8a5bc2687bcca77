-- This records new customers. Record updates and deletes too.
CREATE OR ALTER TRIGGER keep_history ON customers
AFTER INSERT
AS
BEGIN
    SET NOCOUNT ON;
    DECLARE @now DATETIME2 = SYSDATETIME();

    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    SELECT n.customer_id, n.name, n.city, n.segment, @now, NULL, 1
    FROM inserted AS n;
END;
