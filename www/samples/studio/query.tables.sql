CREATE TABLE dim_member (
    member_id  INTEGER NOT NULL,
    plan       VARCHAR(20) NOT NULL,
    valid_from DATE NOT NULL,
    valid_to   DATE
);

CREATE TABLE visits (
    visit_id   INTEGER PRIMARY KEY,
    member_id  INTEGER NOT NULL,
    visited_on DATE NOT NULL
);

INSERT INTO dim_member VALUES
    (1, 'Basic', '2025-01-01', '2025-06-01'),
    (1, 'Plus', '2025-06-01', NULL),
    (2, 'Basic', '2025-03-10', NULL);

INSERT INTO visits VALUES
    (101, 1, '2025-02-14'),
    (102, 1, '2025-06-01'),
    (103, 2, '2025-07-20');
