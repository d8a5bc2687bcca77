SELECT member_id, COUNT(*) FROM members GROUP BY 1 HAVING bool_or(tier = 'Gold');
