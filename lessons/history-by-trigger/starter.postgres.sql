-- This records new customers. Record updates and deletes too.
CREATE OR REPLACE FUNCTION keep_history() RETURNS trigger AS $$
BEGIN
    INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
    VALUES (NEW.customer_id, NEW.name, NEW.city, NEW.segment, CURRENT_TIMESTAMP, NULL, TRUE);
    RETURN NULL;
END;
$$ LANGUAGE plpgsql;

CREATE OR REPLACE TRIGGER keep_history
AFTER INSERT ON customers
FOR EACH ROW EXECUTE FUNCTION keep_history();
