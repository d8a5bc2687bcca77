select c.state, d.yr, sum(s.qty*p.price) from sales s join customer_dim c on c.id = s.customer_dim_id join products p on p.id = s.product_id join dim_date d using (date_key) group by 1,2;
