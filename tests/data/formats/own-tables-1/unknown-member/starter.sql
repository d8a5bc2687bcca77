-- Write your query in place of this one.

SELECT * FROM dim_employee;
