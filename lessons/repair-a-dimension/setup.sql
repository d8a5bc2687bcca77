-- Bad loads ended versions late, early or never. The id and the start choose the fault, so that
-- each history has its own. No start moves, and no version ends before it starts.
UPDATE dim_customers
SET valid_to = CASE (customer_id + EXTRACT(DAY FROM valid_from)) % 8
    WHEN 0 THEN valid_to + 1
    WHEN 2 THEN valid_to + 90
    WHEN 3 THEN CASE WHEN valid_to - 90 > valid_from THEN valid_to - 90 ELSE valid_to END
    WHEN 5 THEN NULL
    WHEN 6 THEN CASE WHEN valid_to - 1 > valid_from THEN valid_to - 1 ELSE valid_to END
    ELSE valid_to
END;

-- A version that was never closed is still flagged as current.
UPDATE dim_customers SET is_current = TRUE WHERE valid_to IS NULL;

-- Some flags disagree with the dates.
UPDATE dim_customers
SET is_current = CASE WHEN valid_to IS NULL THEN FALSE ELSE TRUE END
WHERE (customer_id + 2 * EXTRACT(DAY FROM valid_from)) % 5 = 0;
