UPDATE customers
SET city = 'Lyon'
WHERE city = 'Paris';
