-- 1. Record each move that comes before all that is known of its customer.
INSERT INTO customer_cities (customer_id, city, valid_from, valid_to, recorded_from, recorded_to)
SELECT m.customer_id, m.city, m.moved_on,
    (SELECT MIN(d.valid_from) FROM customer_cities AS d WHERE d.customer_id = m.customer_id),
    CAST(GETDATE() AS DATE), NULL
FROM moves AS m
WHERE NOT EXISTS (
    SELECT 1 FROM customer_cities AS d
    WHERE d.customer_id = m.customer_id AND d.valid_from <= m.moved_on
);

-- 2. Find the rows that we believe, and that a move shows to be wrong.

-- 3. Stop believing them.

-- 4. Record what we now believe: the part before the move, and the part after it.

SELECT * FROM customer_cities ORDER BY customer_id, recorded_from, valid_from;
