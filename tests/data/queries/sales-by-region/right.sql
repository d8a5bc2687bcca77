-- Give the sales by the region that the shop was in on the day.
SELECT region, SUM(amount)
FROM sales s JOIN dim_shop d ON d.shop = s.shop AND sold_on >= valid_from AND sold_on < valid_to
GROUP BY region;
