## The goal beside a learner's tables

goal = Goal
goal-on = Goal for { $date }
goal-met = Yours is the same on this example. Check tries other data too.
goal-differs = The marks show where yours is different so far.
goal-strayed = It was already different after an earlier day's load. Go back to the start to try your SQL on every day.
goal-free = Any values will do in: { $columns }.
goal-columns = Columns in your result: { $found }. In the goal: { $expected }.
goal-order = You have these rows, but in another order.

## An exercise's report

report-title = Report: { $title }
report-now = On your tables
report-before = Before your SQL
report-after = After your SQL
report-unchanged = The same before and after your SQL
report-right = With a right answer
report-yours = With your answer

## The report of "Compare the types"

revenue-title = Revenue by city
revenue-city = city
revenue-by = by { $column }
revenue-true = really sold
