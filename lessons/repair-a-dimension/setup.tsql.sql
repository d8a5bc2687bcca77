-- Bad loads ended versions late, early or never. The id and the start choose the fault, so that
-- each history has its own. No start moves, and no version ends before it starts.
UPDATE dim_customers
SET valid_to = CASE (customer_id + DAY(valid_from)) % 8
    WHEN 0 THEN DATEADD(day, 1, valid_to)
    WHEN 2 THEN DATEADD(day, 90, valid_to)
    WHEN 3 THEN CASE WHEN DATEADD(day, -90, valid_to) > valid_from THEN DATEADD(day, -90, valid_to) ELSE valid_to END
    WHEN 5 THEN NULL
    WHEN 6 THEN CASE WHEN DATEADD(day, -1, valid_to) > valid_from THEN DATEADD(day, -1, valid_to) ELSE valid_to END
    ELSE valid_to
END;

-- A version that was never closed is still flagged as current.
UPDATE dim_customers SET is_current = 1 WHERE valid_to IS NULL;

-- Some flags disagree with the dates.
UPDATE dim_customers
SET is_current = CASE WHEN valid_to IS NULL THEN 0 ELSE 1 END
WHERE (customer_id + 2 * DAY(valid_from)) % 5 = 0;
