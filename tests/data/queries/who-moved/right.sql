/* Count the versions of each member who is now in the tier Gold, most versions first. */
SELECT member_id, COUNT(*) AS versions FROM members
WHERE member_id IN (SELECT member_id FROM members WHERE valid_to IS NULL AND tier = 'Gold')
GROUP BY member_id ORDER BY versions DESC;
