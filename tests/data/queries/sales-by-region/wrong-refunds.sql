SELECT region, SUM(amount)
FROM sales s JOIN dim_shop d ON d.shop = s.shop AND sold_on >= valid_from AND sold_on < valid_to
WHERE amount >= 0
GROUP BY region;
