-- dialect: duckdb
CREATE TABLE members (member_id INT, full_name TEXT, tier TEXT, valid_from DATE, valid_to DATE);
INSERT INTO members VALUES
    (1, 'Ada', 'Basic', '2025-01-01', '2025-02-01'), (1, 'Ada', 'Gold', '2025-02-01', NULL), (2, 'Ben', 'Basic', '2025-01-10', NULL);
