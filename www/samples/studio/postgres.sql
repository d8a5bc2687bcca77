-- Close the suppliers that changed, or left the extract.
UPDATE dim_supplier d
SET valid_to = current_date
WHERE d.valid_to IS NULL
  AND NOT EXISTS (
    SELECT FROM supplier_extract s
    WHERE s.supplier_code = d.supplier_code
      AND s.legal_name = d.legal_name
      AND s.country IS NOT DISTINCT FROM d.country
      AND s.payment_days IS NOT DISTINCT FROM d.payment_days);

-- Add the rows that the dimension does not have yet.
INSERT INTO dim_supplier
    (supplier_code, legal_name, country, payment_days, valid_from)
SELECT *, current_date
FROM (
    SELECT supplier_code, legal_name, country, payment_days
    FROM supplier_extract
    EXCEPT
    SELECT supplier_code, legal_name, country, payment_days
    FROM dim_supplier
    WHERE valid_to IS NULL
) AS fresh;
