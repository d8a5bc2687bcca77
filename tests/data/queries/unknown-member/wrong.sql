SELECT dept, current_dept, COUNT(*), SUM(amount)
FROM expenses JOIN dim_employee ON employee = emp_no AND spent_at >= start_ts AND spent_at < COALESCE(end_ts, '9999-12-31')
GROUP BY 1, 2;
