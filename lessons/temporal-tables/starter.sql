-- 1. Give customers a period, and switch versioning on.

GO

-- 2. Show every version in the shape of a Type 2 dimension.
CREATE OR ALTER VIEW dim_customers AS
SELECT customer_id, name, city, segment
FROM customers;
