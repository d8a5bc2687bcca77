# What the SQL engine says. Names, values and SQL are passed in and are never translated.

unsupported = Тренажёр не может это выполнить: { $construct }. Вполне возможно, что это корректный SQL.
internal = На этом операторе тренажёр дал сбой. Это наша ошибка, а не ваша ({ $detail }).
too-many-digits = Тренажёр не может это выполнить: нужно десятичное число длиннее 28 цифр.
other-dialect = В { $dialect } нет { $construct }.
empty-script = Выполнять нечего. Сначала напишите оператор SQL.

## Help that follows an error

write-instead = Здесь пишут так: { $sql }
did-you-mean = Может быть, вы имели в виду { $name }?
did-you-mean-case = Может быть, вы имели в виду { $name }? У имени в двойных кавычках должен совпадать и регистр букв.
in-other-database = Такой объект есть в базе { $other }, но текущая база — { $current }. Нет ли лишнего или пропущенного USE?
quotes-make-names = В двойных кавычках пишут имена. Текст пишется так: '{ $text }'.
use-alias = Здесь у таблицы есть псевдоним { $alias }, используйте его.
window-use-qualify = Чтобы фильтровать по ней, используйте QUALIFY.
window-use-subquery = Вычислите её в подзапросе, а фильтруйте снаружи.
identity-given-help = Не указывайте этот столбец или разрешите запись в него с помощью { $sql }.
syntax-semicolon = Не пропущена ли перед этим точка с запятой?
limit-join-help = Не пропущено ли условие соединения?
limit-recursion-help = Останавливается ли когда-нибудь рекурсивный запрос?

## Limits

limit-script = Размер скрипта в байтах превышает лимит тренажёра ({ $most }).
limit-nesting = Глубина вложенности скобок или блоков превышает лимит тренажёра ({ $most }).
limit-operators = Число операций в этом операторе превышает лимит тренажёра ({ $most }).
limit-depth = Глубина вложенности превышает лимит тренажёра ({ $most }).
limit-tables = В тренажёре число таблиц в одном FROM не может превышать { $most }.
limit-rows = Число строк превысило бы лимит тренажёра ({ $most }).
limit-work = Здесь нужно больше вычислений, чем позволяет тренажёр (лимит шагов: { $most }).
limit-text = Размер текста в байтах превысил бы лимит тренажёра ({ $most }).
limit-calls = Процедуры, представления или задачи вызывают друг друга на глубину больше { $most }. Не вызывает ли что-то из них само себя?
limit-task-runs = Если перевести часы так далеко, число запусков задач превысит { $most }. Переведите их не так далеко или приостановите задачу.

## Syntax

syntax = Синтаксическая ошибка около { $found }: ожидается { $expected }.
syntax-ends-early = Оператор обрывается слишком рано: ожидается { $expected }.
syntax-wanted =
    { $what ->
        [a-statement] оператор, например SELECT или UPDATE
        [an-expression] значение или столбец
        [identifier] имя
        [end] конец
        [end-of-statement] конец оператора
        [semicolon] конец оператора
        [a-data-type-name] тип
       *[other] { $text }
    }
syntax-other = Синтаксическая ошибка: { $detail }.
syntax-unclosed = Здесь открывается кавычка или комментарий, но нигде не закрывается.
semicolon-before = В T-SQL оператор перед { $word } должен заканчиваться точкой с запятой.
merge-semicolon = В T-SQL оператор MERGE должен заканчиваться точкой с запятой.
alone-in-batch = Этот CREATE должен быть единственным оператором в пакете. Поставьте строку GO до и после него.
go-alone = GO пишется на отдельной строке, без точки с запятой.
variable-needs-at = Имя переменной начинается с @, например @{ $name }.
exec-argument = Аргументом EXEC может быть только константа или переменная. Сначала запишите выражение в переменную.
replace-or-keep = OR REPLACE и IF NOT EXISTS противоречат друг другу. Оставьте что-то одно.
needs-returns = Процедуре в Snowflake нужно предложение RETURNS.
bad-object-name = Это не имя объекта. В имени не больше трёх частей: database.schema.table.
quoted-alias = В одинарных кавычках пишут текст. Псевдоним пишется в двойных кавычках или без кавычек.

## Names

unknown-object = Таблицы или представления с именем { $name } нет.
unknown-column = Здесь нет столбца с именем { $name }.
unknown-qualifier = В этой части оператора нет таблицы с именем { $name }.
unknown-variable = Здесь нет переменной с именем { $name }.
unknown-schema = Базы данных или схемы с именем { $name } нет.
unknown-procedure = Процедуры с именем { $name } нет.
unknown-savepoint = Точки сохранения с именем { $name } нет.
unknown-type = Типа с именем { $name } нет.
unknown-window = Окна с именем { $name } нет.
nothing-to-drop = Удалять нечего: объекта с именем { $name } нет.
wrong-object = { $name } — это { $found }, а не { $wanted }.
already-exists = { $name } уже существует.
ambiguous-column = { $name } может означать { $first } или { $second }. Уточните, что именно.
ambiguous-output = { $clause } { $name } может относиться к нескольким выбранным столбцам.
variable-or-column = { $name } — это и переменная, и столбец. Переименуйте переменную или укажите таблицу столбца.
repeated-name = Имя { $name } использовано дважды.
repeated-table = Здесь две таблицы называются { $name }. Дайте одной из них псевдоним.
alias-columns = Для { $name } указано имён столбцов: { $found }, а самих столбцов: { $expected }.
no-such-position = { $clause } { $position }: в списке выборки нет такой позиции.
star-without-table = Для * нужна таблица после FROM.

## Types

type-mismatch = { $first } и { $second } несовместимы в { $place }. Приведите одно из значений к другому типу.
no-operator = Операция { $left } { $sign } { $right } не определена.
argument-types = { $name } не принимает такие аргументы: ({ $types }).
cannot-cast = { $from } нельзя преобразовать в { $to }.
cannot-store = Значение типа { $from } нельзя записать в { $to }.
not-a-condition = Здесь нужно условие, а это значение типа { $ty }.
condition-as-value = В T-SQL условие не является значением.
bad-digits = В десятичном числе может быть от 1 до 38 цифр, и после точки их не больше, чем всего.
bad-length = Длина должна быть от 1 до { $most }.
unit-unquoted = Первый аргумент { $name } — слово вроде day, без кавычек.
part-of-date = В DATE нет часов, минут и секунд. Сначала приведите её к типу со временем.

## Queries

not-grouped = Столбец { $name } должен быть в GROUP BY или внутри агрегатной функции, например SUM или MAX.
aggregate-not-allowed = В { $clause } нельзя использовать агрегатную функцию.
window-not-allowed = В { $clause } нельзя использовать оконную функцию.
not-an-aggregate = { $name } — не агрегатная функция, поэтому не принимает DISTINCT, FILTER и ORDER BY.
needs-over = Функции { $name } нужно предложение OVER.
window-overridden = В окне { $name } уже задано разбиение или порядок строк.
window-positive = Этот аргумент оконной функции должен быть не меньше 1.
frame-backwards = Эта рамка окна заканчивается раньше, чем начинается.
range-needs-one-key = Для RANGE со смещением нужно ровно одно выражение в ORDER BY.
qualify-needs-window = Для QUALIFY нужна оконная функция: в нём самом или в списке выборки.
order-not-selected = При DISTINCT в ORDER BY можно использовать только то, что есть в списке выборки.
distinct-on-order = ORDER BY должен начинаться с выражений из DISTINCT ON.
ties-need-order = Для WITH TIES нужен ORDER BY.
negative-count = Количество в { $clause } не может быть отрицательным или NULL.
set-columns = У двух запросов должно быть одинаковое число столбцов, а у них { $left } и { $right }.
subquery-columns = С обеих сторон должно быть одинаковое число значений, а здесь { $expected } и { $found }.
subquery-rows = Этот подзапрос стоит на месте одного значения, но вернул больше одной строки.
lateral-join-kind = Подзапрос LATERAL не может стоять в правой части соединения RIGHT или FULL.
into-in-subquery = INTO допускается только в самом внешнем SELECT.
needs-query = Здесь нужен запрос.
view-changed = У представления уже не те столбцы, с которыми оно было создано. Создайте его заново.
series-step = Шаг не может быть нулевым.

## Writes

value-count = Число значений ({ $found }) не совпадает с числом столбцов ({ $expected }).
not-writable = В { $name } нельзя писать: этот объект не состоит из обычных столбцов одной таблицы.
set-other-table = { $name } — не столбец той таблицы, в которую идёт запись.
write-in-query = Здесь не может стоять INSERT, UPDATE, DELETE или MERGE.
write-gives-no-rows = В этой операции записи нет RETURNING или OUTPUT, поэтому она не возвращает строк.
identity-given = { $column } — столбец identity, он заполняется сам.
identity-needed = Пока включён IDENTITY_INSERT, значение { $column } нужно указывать явно.
no-identity = В { $table } нет столбца identity.
arbitrary-match = Строка { $line }: одной строке таблицы соответствует несколько строк источника с разными значениями. Взята одна из них, а настоящее хранилище может взять любую.
identity-update = { $column } — столбец identity, его нельзя обновлять.
merge-needs-when = В MERGE нужно хотя бы одно предложение WHEN.
merge-unreachable = Этот WHEN никогда не сработает: выше есть WHEN того же вида без условия.
merge-action-twice = В T-SQL у каждого вида WHEN может быть только один UPDATE, один DELETE и один INSERT.
merge-twice = Строку ({ $row }) изменили бы сразу несколько строк источника. Сделайте источник уникальным по ключу соединения.
conflict-twice = У двух новых строк один и тот же ключ, поэтому ON CONFLICT изменил бы одну строку дважды.
conflict-target = В ON CONFLICT нужно указать столбцы первичного ключа или уникального индекса таблицы.
not-null = Столбец { $column } в { $table } объявлен как NOT NULL, а в него попал бы NULL.
duplicate-key = В { $table } оказались бы две строки с ({ $columns }) = ({ $values }), а эти значения должны быть уникальными.
duplicate-index-key = В { $table } оказались бы две строки с ({ $columns }) = ({ $values }), а это запрещено уникальным индексом.
check-failed = Строка ({ $row }) нарушает ограничение CHECK ({ $check }) таблицы { $table }.
foreign-key = В { $table } оказалось бы ({ $columns }) = ({ $values }), но такой строки нет в { $parent }.

## Values

division-by-zero = Деление на ноль.
out-of-range = Значение { $value } не помещается в { $ty }.
number-overflow = Результат слишком велик для своего типа.
date-out-of-range = В результате получается несуществующая дата.
too-long = Значение { $value } слишком длинное для { $ty }.
unreadable = { $value } — недопустимое значение для типа { $ty }.
unreadable-date = { $value } — недопустимое значение для типа { $ty }. Даты пишутся так: '2026-03-15'.
negative-length = Длина не может быть отрицательной.
outside-domain = Для этого аргумента функция не определена.
pattern-escape = Шаблон LIKE не может заканчиваться экранирующим символом.

## Objects

no-columns = В таблице должен быть хотя бы один столбец.
column-needs-name = У столбца { $position } нет имени. Задайте его с помощью AS.
column-needs-type = Столбцу { $name } нужен тип.
second-primary-key = У таблицы может быть только один первичный ключ.
reference-needs-key = Внешний ключ должен ссылаться на первичный ключ или уникальные столбцы таблицы { $table }.
still-needed = От { $name } всё ещё зависит { $by }.

## Transactions and scripts

no-transaction = Открытой транзакции нет.
transaction-open = Транзакция уже открыта.
transaction-aborted = Эта транзакция прервана из-за предыдущей ошибки. До ROLLBACK больше ничего не выполнится.
transaction-doomed = Из-за предыдущей ошибки эту транзакцию нельзя зафиксировать. Её можно только откатить.
transaction-in-block = Блок не может сделать это с транзакцией, внутри которой выполняется.
transaction-unbalanced = Процедура должна завершать все транзакции, которые начала, и только их.
procedure-arguments = Аргументы не подходят для { $name }({ $parameters }).
no-destination = Внутри блока строки запроса нужно куда-то направить. Используйте SELECT … INTO или PERFORM.
assign-and-select = Один SELECT не может и присваивать значения переменным, и возвращать строки.
no-row = Запрос не вернул ни одной строки, а нужна ровно одна.
several-rows = Запрос вернул больше одной строки, а в переменные помещается только одна.
raised = { $text }
raised-message = { $text }
throw-number = Номер ошибки в THROW должен быть не меньше 50000.
nothing-to-raise = Здесь не обрабатывается никакая ошибка, поэтому повторно вызвать нечего.

## Streams and tasks

stream-orphaned = Поток { $name } нельзя прочитать: его таблица { $table } удалена или пересоздана. Создайте поток заново.
stream-stale = Поток { $name } устарел: из него не забирали изменения больше { $days ->
        [one] { $days } дня
        [few] { $days } дней
       *[many] { $days } дней
    }. Создайте его заново.
task-schedule = '{ $text }' — не расписание. Пишите '5 MINUTES' (от 10 секунд до 8 дней) или 'USING CRON 0 2 * * * UTC'.
task-child-schedule = У задачи, которая запускается после другой (AFTER), не может быть своего расписания.
task-needs-schedule = Чтобы задачу можно было включить, ей нужен SCHEDULE, WHEN или AFTER. EXECUTE TASK запускает её один раз.
task-root-running = Приостановите корневую задачу { $name }, прежде чем добавлять или менять задачу, которая идёт после неё.
task-is-child = EXECUTE TASK запускает корневую задачу, а эта выполняется после другой.
task-cycle = Эти задачи ждали бы друг друга.

## Workspaces

workspace-damaged = Это не файл рабочего пространства, или он повреждён ({ $detail }). Файл оставлен как есть.
workspace-newer = У этого рабочего пространства формат { $found }, а эта версия программы знает формат { $known }. Файл оставлен как есть.
reserved-word =
    { $word } — зарезервированное слово в { $dialect }. Выберите другое имя или заключите его { $quote ->
        [backtick] в обратные кавычки
       *[other] в двойные кавычки
    }.
recursion-depth = Рекурсивный запрос превысил предел числа шагов: { $most }. { $sql } снимает этот предел.
sequence-ended = Последовательность достигла своего MINVALUE или MAXVALUE.
computed-given = Столбец { $column } вычисляется из других столбцов, поэтому ему нельзя задать значение.
add-brackets = Добавьте скобки, чтобы указать, какой оператор выполняется первым.
part-of-time = В TIME нет дня, месяца и года.
