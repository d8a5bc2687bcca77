CREATE STREAM IF NOT EXISTS customers_stream ON TABLE customers;

CREATE OR REPLACE TASK load_customers_dim
    SCHEDULE = '15 MINUTES'
    WHEN SYSTEM$STREAM_HAS_DATA('customers_stream')
AS
BEGIN
    BEGIN TRANSACTION;

    -- 1. Close the version of each customer whose city or segment changed.
    UPDATE customers_dim AS d
    SET valid_to = CURRENT_DATE - 1, is_current = FALSE
    FROM customers_stream AS s
    WHERE d.customer_id = s.customer_id
      AND d.is_current
      AND s.METADATA$ACTION = 'INSERT'
      AND (d.city IS DISTINCT FROM s.city OR d.segment IS DISTINCT FROM s.segment);

    -- 2. Close the version of each deleted customer.
    UPDATE customers_dim AS d
    SET valid_to = CURRENT_DATE - 1, is_current = FALSE
    FROM customers_stream AS s
    WHERE d.customer_id = s.customer_id
      AND d.is_current
      AND s.METADATA$ACTION = 'DELETE'
      AND NOT s.METADATA$ISUPDATE;

    -- 3. Open a version for each inserted or updated customer who now has none.
    INSERT INTO customers_dim (customer_id, name, city, segment, valid_from, valid_to, is_current)
    SELECT s.customer_id, s.name, s.city, s.segment, CURRENT_DATE, NULL, TRUE
    FROM customers_stream AS s
    WHERE s.METADATA$ACTION = 'INSERT'
      AND NOT EXISTS (
        SELECT 1 FROM customers_dim AS d
        WHERE d.customer_id = s.customer_id AND d.is_current
      );

    -- 4. Put the latest name on every version.
    MERGE INTO customers_dim AS d
    USING (SELECT customer_id, name FROM customers_stream WHERE METADATA$ACTION = 'INSERT') AS s
    ON d.customer_id = s.customer_id
    WHEN MATCHED THEN UPDATE SET name = s.name;

    COMMIT;
END;

ALTER TASK load_customers_dim RESUME;
