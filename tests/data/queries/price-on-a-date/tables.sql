-- dialect: mysql
CREATE DATABASE shop;
USE shop;
CREATE TABLE Prices (
    sku VARCHAR(10), market CHAR(2), price DECIMAL(6, 2), effective_from DATETIME, effective_to DATETIME, version INT
);
INSERT INTO Prices VALUES
    ('A1', 'FR', 10.00, '2025-01-01 08:00:00', '2025-02-10 14:29:59', 1),
    ('A1', 'FR', 25.00, '2025-02-10 14:30:00', NULL, 2),
    ('A1', 'DE', 30.00, '2025-01-01 08:00:00', '2025-02-20 08:59:59', 1),
    ('B2', 'FR', 22.00, '2025-01-05 08:00:00', '2025-04-01 09:59:59', 1),
    ('B2', 'FR', 19.00, '2025-04-01 10:00:00', NULL, 2);
