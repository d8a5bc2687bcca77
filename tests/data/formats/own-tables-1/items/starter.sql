-- Write the daily load of dim_item here.

SELECT * FROM stg_item;
