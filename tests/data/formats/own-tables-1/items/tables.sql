CREATE SEQUENCE item_keys START 500;
CREATE TABLE stg_item (sku VARCHAR(8) PRIMARY KEY, colour VARCHAR(20));
CREATE TABLE dim_item (
    item_key INT DEFAULT nextval('item_keys'), sku VARCHAR(8), colour VARCHAR(20),
    valid_from DATE, valid_to DATE DEFAULT '9999-12-31', is_current CHAR(1) DEFAULT 'Y'
);
INSERT INTO dim_item (sku, colour, valid_from) VALUES ('K1', 'Teal', '2024-01-01');
INSERT INTO stg_item VALUES ('K1', 'Ochre'), ('K2', NULL);
