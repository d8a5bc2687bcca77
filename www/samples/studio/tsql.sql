CREATE PROCEDURE dbo.LoadDimEmployee AS
BEGIN
    DECLARE @Today DATE = CAST(GETDATE() AS DATE);

    UPDATE d
    SET EndDate = DATEADD(DAY, -1, @Today), IsCurrent = 'N'
    FROM dbo.DimEmployee d
    JOIN dbo.StageEmployee s ON s.BadgeNo = d.BadgeNo
    WHERE d.IsCurrent = 'Y'
      AND (d.FullName <> s.FullName
        OR d.Department <> s.Department
        OR d.Office IS DISTINCT FROM s.Office);

    INSERT INTO dbo.DimEmployee
        (BadgeNo, FullName, Department, Office,
         StartDate, EndDate, IsCurrent)
    SELECT s.BadgeNo, s.FullName, s.Department, s.Office,
           @Today, '9999-12-31', 'Y'
    FROM dbo.StageEmployee s
    WHERE NOT EXISTS (
        SELECT 1 FROM dbo.DimEmployee d
        WHERE d.BadgeNo = s.BadgeNo AND d.IsCurrent = 'Y');
END;
