## The goal beside a learner's tables

goal = Цель
goal-on = Цель на { $date }
goal-met = На этом примере у вас то же самое. «Проверить» пробует и другие данные.
goal-differs = Отмечено то, что у вас пока отличается.
goal-strayed = Отличия были уже после загрузки одного из прошлых дней. Вернитесь в начало, чтобы попробовать свой SQL на каждом дне.
goal-free = Подойдут любые значения в: { $columns }.
goal-columns = Столбцов в вашем результате: { $found }. В цели: { $expected }.
goal-order = У вас те же строки, но в другом порядке.

## An exercise's report

report-title = Отчёт: { $title }
report-now = По вашим таблицам
report-before = До вашего SQL
report-after = После вашего SQL
report-unchanged = Одинаков до и после вашего SQL
report-right = С верным ответом
report-yours = С вашим ответом

## The report of "Compare the types"

revenue-title = Выручка по городам
revenue-city = город
revenue-by = по { $column }
revenue-true = на самом деле
