CREATE OR ALTER TRIGGER keep_history ON customers
AFTER INSERT, UPDATE, DELETE
AS
BEGIN
    SET NOCOUNT ON;
    DECLARE @now DATETIME2 = SYSDATETIME();

    -- Close the version of each customer who was deleted, or who really changed.
    UPDATE d
    SET valid_to = @now, is_current = 0
    FROM dim_customers AS d
    JOIN deleted AS o ON o.customer_id = d.customer_id
    LEFT JOIN inserted AS n ON n.customer_id = o.customer_id
    WHERE d.is_current = 1
      AND (n.customer_id IS NULL
        OR n.name IS DISTINCT FROM o.name
        OR n.city IS DISTINCT FROM o.city
        OR n.segment IS DISTINCT FROM o.segment);

    -- Open a version for each new or changed customer.
    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    SELECT n.customer_id, n.name, n.city, n.segment, @now, NULL, 1
    FROM inserted AS n
    WHERE NOT EXISTS (
        SELECT 1 FROM dim_customers AS d
        WHERE d.customer_id = n.customer_id AND d.is_current = 1
    );
END;
