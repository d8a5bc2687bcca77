ALTER TABLE customers ADD PRIMARY KEY (customer_id);
