SELECT v.visit_id, m.plan
FROM visits AS v
JOIN dim_member AS m
  ON m.member_id = v.member_id
  AND m.valid_from <= v.visited_on
  AND (v.visited_on < m.valid_to OR m.valid_to IS NULL);
