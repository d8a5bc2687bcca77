CREATE OR REPLACE FUNCTION keep_history() RETURNS trigger AS $$
BEGIN
    IF TG_OP = 'UPDATE'
        AND NEW.name IS NOT DISTINCT FROM OLD.name
        AND NEW.city IS NOT DISTINCT FROM OLD.city
        AND NEW.segment IS NOT DISTINCT FROM OLD.segment
    THEN
        RETURN NULL;
    END IF;

    IF TG_OP <> 'INSERT' THEN
        UPDATE dim_customers
        SET valid_to = CURRENT_TIMESTAMP, is_current = FALSE
        WHERE customer_id = OLD.customer_id AND is_current;
    END IF;

    IF TG_OP <> 'DELETE' THEN
        INSERT INTO dim_customers (customer_id, name, city, segment, valid_from, valid_to, is_current)
        VALUES (NEW.customer_id, NEW.name, NEW.city, NEW.segment, CURRENT_TIMESTAMP, NULL, TRUE);
    END IF;

    RETURN NULL;
END;
$$ LANGUAGE plpgsql;

CREATE OR REPLACE TRIGGER keep_history
AFTER INSERT OR UPDATE OF city OR DELETE ON customers
FOR EACH ROW EXECUTE FUNCTION keep_history();
