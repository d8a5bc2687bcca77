DELIMITER //

CREATE TRIGGER history_of_insert AFTER INSERT ON customers
FOR EACH ROW
BEGIN
    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    VALUES (NEW.customer_id, NEW.name, NEW.city, NEW.segment, NOW(6), NULL, TRUE);
END //

CREATE TRIGGER history_of_update AFTER UPDATE ON customers
FOR EACH ROW
BEGIN
    -- A row that is saved as it was makes no version.
    IF NOT (NEW.name <=> OLD.name AND NEW.city <=> OLD.city AND NEW.segment <=> OLD.segment) THEN
        UPDATE dim_customers
        SET valid_to = NOW(6), is_current = FALSE
        WHERE customer_id = OLD.customer_id AND is_current;

        INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
        VALUES (NEW.customer_id, NEW.name, NEW.city, NEW.segment, NOW(6), NULL, TRUE);
    END IF;
END //

CREATE TRIGGER history_of_delete AFTER DELETE ON customers
FOR EACH ROW
BEGIN
    UPDATE dim_customers
    SET valid_to = NOW(6), is_current = FALSE
    WHERE customer_id = OLD.customer_id AND is_current;
END //

DELIMITER ;
