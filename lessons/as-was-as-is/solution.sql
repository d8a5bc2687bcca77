WITH sales AS (
    SELECT d.city, d.current_city, o.amount
    FROM orders AS o
    JOIN customers_scd6 AS d
      ON d.customer_id = o.customer_id
      AND d.valid_from <= o.order_date
      AND (o.order_date <= d.valid_to OR d.valid_to IS NULL)
), both_ways AS (
    SELECT city, amount AS as_was, 0 AS as_is FROM sales
    UNION ALL
    SELECT current_city, 0, amount FROM sales
)
SELECT city, SUM(as_was) AS as_was, SUM(as_is) AS as_is
FROM both_ways
GROUP BY city;
