-- Write your UPDATE on the empty line below, and end it with a semicolon.

SELECT * FROM customers;
