SELECT IFNULL(d.dept, 'Unknown'), c.dept, COUNT(e.expense_no), SUM(amount)
FROM expenses e
LEFT JOIN dim_employee d ON employee = d.emp_no AND spent_at >= d.start_ts AND spent_at < COALESCE(d.end_ts, '9999-12-31')
LEFT JOIN dim_employee c ON c.emp_no = d.emp_no AND c.is_current
GROUP BY 1, 2;
