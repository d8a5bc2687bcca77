-- Write your query in place of this one.

SELECT * FROM dw.DimStore;
