UPDATE customers
SET city = 'Lyon';
