-- dialect: postgres
create table customer_dim (id serial primary key, customer_id int, name text, state text, start_date date, end_date date, active boolean, updated_at timestamp default now());
create table products (id int primary key, title text, price numeric(6,2));
create table dim_date (date_key int primary key, full_date date, yr int);
create table sales (id serial primary key, customer_dim_id int, product_id int, date_key int references dim_date, qty int);
insert into customer_dim (customer_id,name,state,start_date,end_date,active) values (1,'Al','CA','2022-01-01','2022-12-31',false),(1,'Al','NY','2023-01-01',null,true),(2,'Bo','TX','2022-01-01',null,true),(3,'Cy','CA','2022-01-01',null,true);
insert into products values (1,'pen',2),(2,'ink',5);
insert into dim_date values (20220601,'2022-06-01',2022),(20230601,'2023-06-01',2023);
insert into sales (customer_dim_id,product_id,date_key,qty) values (1,1,20220601,3),(2,2,20230601,1),(3,1,20230601,2);
