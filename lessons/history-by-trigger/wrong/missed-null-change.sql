CREATE OR ALTER TRIGGER keep_history ON customers
AFTER INSERT, UPDATE, DELETE
AS
BEGIN
    SET NOCOUNT ON;
    DECLARE @now DATETIME2 = SYSDATETIME();

    UPDATE d
    SET valid_to = @now, is_current = 0
    FROM dim_customers AS d
    JOIN deleted AS o ON o.customer_id = d.customer_id
    LEFT JOIN inserted AS n ON n.customer_id = o.customer_id
    WHERE d.is_current = 1
      AND (n.customer_id IS NULL
        OR n.name <> o.name
        OR n.city <> o.city
        OR n.segment <> o.segment);

    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    SELECT n.customer_id, n.name, n.city, n.segment, @now, NULL, 1
    FROM inserted AS n
    WHERE NOT EXISTS (
        SELECT 1 FROM dim_customers AS d
        WHERE d.customer_id = n.customer_id AND d.is_current = 1
    );
END;
