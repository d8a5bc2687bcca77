CREATE OR REPLACE TEMP TABLE hashed AS
SELECT *, md5(concat_ws('|',
    coalesce(street, '~'),
    coalesce(district, '~'),
    coalesce(docks::VARCHAR, '~'))) AS row_hash
FROM raw_station;

UPDATE dim_station AS d
SET valid_to = current_date, is_current = false
FROM hashed AS s
WHERE d.station_id = s.station_id
  AND d.is_current
  AND d.row_hash <> s.row_hash;

INSERT INTO dim_station
SELECT station_id, street, district, docks, row_hash,
       current_date, NULL, true
FROM hashed
WHERE station_id NOT IN (
    SELECT station_id FROM dim_station WHERE is_current);
