UPDATE dim_course d
JOIN stg_course s ON s.course_code = d.course_code
SET d.end_date = CURDATE(), d.is_active = 0
WHERE d.is_active = 1
  AND NOT (d.title = s.title
    AND d.teacher <=> s.teacher
    AND d.room <=> s.room);

INSERT INTO dim_course
    (course_code, title, teacher, room, start_date, is_active)
SELECT s.course_code, s.title, s.teacher, s.room, CURDATE(), 1
FROM stg_course s
LEFT JOIN dim_course d
  ON d.course_code = s.course_code AND d.is_active = 1
WHERE d.course_key IS NULL;
