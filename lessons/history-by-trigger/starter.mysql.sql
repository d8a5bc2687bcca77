-- This records new customers. Record updates and deletes too.
DELIMITER //

CREATE TRIGGER history_of_insert AFTER INSERT ON customers
FOR EACH ROW
BEGIN
    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    VALUES (NEW.customer_id, NEW.name, NEW.city, NEW.segment, NOW(6), NULL, TRUE);
END //

DELIMITER ;
