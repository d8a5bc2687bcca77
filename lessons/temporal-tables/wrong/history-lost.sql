ALTER TABLE customers ADD
    sys_start DATETIME2 GENERATED ALWAYS AS ROW START NOT NULL,
    sys_end DATETIME2 GENERATED ALWAYS AS ROW END NOT NULL,
    PERIOD FOR SYSTEM_TIME (sys_start, sys_end);
GO

ALTER TABLE customers SET (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.customers_history));
GO

CREATE OR ALTER VIEW dim_customers AS
SELECT customer_id, name, city, segment,
    sys_start AS valid_from,
    CASE WHEN sys_end < '9999-12-31' THEN sys_end ELSE NULL END AS valid_to,
    CASE WHEN sys_end < '9999-12-31' THEN 0 ELSE 1 END AS is_current
FROM customers;
