SELECT COALESCE(d.dept, 'Unknown') AS dept, d.current_dept, COUNT(*) AS n, SUM(e.amount) AS total
FROM expenses e
LEFT JOIN dim_employee d ON e.employee = d.emp_no AND e.spent_at >= d.start_ts AND (e.spent_at < d.end_ts OR d.end_ts IS NULL)
GROUP BY 1, 2;
