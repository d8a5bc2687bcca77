UPDATE customers
SET city = 'Lyon'
WHERE customer_id = 1;
