select c.state, date_key/10000, sum(s.qty*p.price) from sales s left join customer_dim c on c.id = s.customer_dim_id left join products p on p.id = s.product_id group by 1,2;
