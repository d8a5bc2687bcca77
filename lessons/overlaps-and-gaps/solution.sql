WITH versions AS (
    SELECT customer_id, valid_from, valid_to,
        LEAD(valid_from) OVER (PARTITION BY customer_id ORDER BY valid_from) AS next_from
    FROM dim_customers
)
SELECT customer_id, valid_from,
    CASE WHEN valid_to < next_from THEN 'gap' ELSE 'overlap' END AS fault
FROM versions
WHERE next_from IS NOT NULL
  AND (valid_to <> next_from OR valid_to IS NULL);
