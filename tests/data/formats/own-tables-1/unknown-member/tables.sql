-- dialect: snowflake
CREATE TABLE dim_employee (
    id NUMBER, emp_no NUMBER, dept VARCHAR, current_dept VARCHAR, start_ts TIMESTAMP_NTZ, end_ts TIMESTAMP_NTZ, is_current BOOLEAN
);
CREATE TABLE expenses (expense_no VARCHAR, employee NUMBER, spent_at TIMESTAMP_NTZ, amount NUMBER(8, 2));
INSERT INTO dim_employee VALUES
    (-1, -1, 'Unknown', 'Unknown', '1900-01-01', NULL, TRUE),
    (1, 7, 'Sales', 'Legal', '2024-01-08 09:00:00', '2024-05-02 10:00:00', FALSE),
    (2, 8, 'Finance', 'Finance', '2024-01-09 09:00:00', NULL, TRUE),
    (3, 7, 'Legal', 'Legal', '2024-05-02 10:00:00', NULL, TRUE);
INSERT INTO expenses VALUES
    ('X1', 7, '2024-02-01 12:30:00', 12), ('X2', 8, '2024-06-01 08:15:00', NULL), ('X3', 9, '2024-06-01 08:15:00', 30);
