SELECT member_id, COUNT(*) FROM members GROUP BY 1 HAVING arg_max(tier, valid_from) = 'Gold';
