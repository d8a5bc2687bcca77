# What the SQL engine says. Names, values and SQL are passed in and are never translated.

unsupported = The playground can't run this: { $construct }. It may well be valid SQL.
internal = The playground failed on this statement. That is our fault, not yours ({ $detail }).
too-many-digits = The playground can't run this: it needs a decimal of more than 28 digits.
other-dialect = { $dialect } does not have { $construct }.
empty-script = There is no SQL to run. Write a statement first.

## Help that follows an error

write-instead = Here you would write: { $sql }
did-you-mean = Did you mean { $name }?
did-you-mean-case = Did you mean { $name }? A name in double quotes must match in letter case.
in-other-database = There is one in the database { $other }, but the current database is { $current }. Is a USE wrong, or missing?
quotes-make-names = Double quotes make a name. For text, write '{ $text }'.
use-alias = The table has the alias { $alias } here, so use that.
window-use-qualify = To filter on it, use QUALIFY.
window-use-subquery = Compute it in a subquery, and filter outside.
identity-given-help = Leave the column out, or allow it with { $sql }.
syntax-semicolon = Is a semicolon missing before it?
limit-join-help = Is a join missing its condition?
limit-recursion-help = Does the recursive query ever stop?

## Limits

limit-script = The script is longer than { $most } bytes, which is the playground's limit.
limit-nesting = Brackets or blocks are nested more than { $most } deep, which is the playground's limit.
limit-operators = This statement has more than { $most } operators, which is the playground's limit.
limit-depth = This is more than { $most } steps deep, which is the playground's limit.
limit-tables = One FROM can join at most { $most } tables in the playground.
limit-rows = This would make more than { $most } rows, which is the playground's limit.
limit-work = This needs more work than the playground allows ({ $most } steps).
limit-text = This would make a text of more than { $most } bytes, which is the playground's limit.
limit-calls = Procedures, views or tasks call on each other more than { $most } deep. Does one call itself?
limit-task-runs = Moving the clock this far would run tasks more than { $most } times. Move it less, or suspend a task.

## Syntax

syntax = Syntax error at { $found }: expected { $expected }.
syntax-ends-early = The statement ends too early: expected { $expected }.
syntax-wanted =
    { $what ->
        [a-statement] a statement, such as SELECT or UPDATE
        [an-expression] a value or a column
        [identifier] a name
        [end] the end
        [end-of-statement] the end of the statement
        [semicolon] the end of the statement
        [a-data-type-name] a type
       *[other] { $text }
    }
syntax-other = Syntax error: { $detail }.
syntax-unclosed = The quote or comment that opens here is never closed.
semicolon-before = In T-SQL, the statement before { $word } must end with a semicolon.
merge-semicolon = In T-SQL, a MERGE must end with a semicolon.
alone-in-batch = This CREATE must be alone in its batch. Put GO on a line before it and on a line after it.
go-alone = GO must be alone on its line, with no semicolon.
variable-needs-at = The name of a variable starts with @, as in @{ $name }.
exec-argument = An argument of EXEC must be a constant or a variable. Put the expression in a variable first.
replace-or-keep = OR REPLACE and IF NOT EXISTS contradict each other. Keep one.
needs-returns = A Snowflake procedure needs a RETURNS clause.
bad-object-name = This is not the name of an object. A name has at most three parts: database.schema.table.
quoted-alias = Single quotes make text. An alias takes double quotes, or none.

## Names

unknown-object = There is no table or view named { $name }.
unknown-column = There is no column named { $name } here.
unknown-qualifier = No table is called { $name } in this part of the statement.
unknown-variable = There is no variable named { $name } here.
unknown-schema = There is no database or schema named { $name }.
unknown-procedure = There is no procedure named { $name }.
unknown-savepoint = There is no savepoint named { $name }.
unknown-type = There is no type named { $name }.
unknown-window = There is no window named { $name }.
nothing-to-drop = There is nothing named { $name } to drop.
wrong-object = { $name } is a { $found }, not a { $wanted }.
already-exists = { $name } already exists.
ambiguous-column = { $name } could be { $first } or { $second }. Say which.
ambiguous-output = { $clause } { $name } could mean more than one selected column.
variable-or-column = { $name } is both a variable and a column. Rename the variable, or name the column's table.
repeated-name = The name { $name } is used twice.
repeated-table = Two tables are both called { $name } here. Give one an alias.
alias-columns = { $name } is given { $found } column names, but it has { $expected }.
no-such-position = { $clause } { $position }: the select list has no such position.
star-without-table = * needs a table after FROM.

## Types

type-mismatch = { $first } and { $second } don't go together in { $place }. Cast one of them.
no-operator = There is no operator for { $left } { $sign } { $right }.
argument-types = { $name } can't take these arguments: ({ $types }).
cannot-cast = { $from } can't be converted to { $to }.
cannot-store = A value of type { $from } can't go into { $to }.
not-a-condition = A condition is needed here, and this is a value of type { $ty }.
condition-as-value = In T-SQL, a condition is not a value.
bad-digits = A decimal has 1 to 38 digits, and no more than that after the point.
bad-length = The length must be from 1 to { $most }.
unit-unquoted = The first argument of { $name } is a word such as day, without quotes.
part-of-date = A DATE has no hours, minutes or seconds. Cast it to a type with a time first.

## Queries

not-grouped = { $name } must be in GROUP BY, or inside an aggregate such as SUM or MAX.
aggregate-not-allowed = An aggregate function is not allowed in { $clause }.
window-not-allowed = A window function is not allowed in { $clause }.
not-an-aggregate = { $name } is not an aggregate, so it takes no DISTINCT, FILTER or ORDER BY.
needs-over = { $name } needs an OVER clause.
window-overridden = The window { $name } already says how its rows are partitioned or ordered.
window-positive = This argument of a window function must be 1 or more.
frame-backwards = This frame ends before it starts.
range-needs-one-key = RANGE with an offset needs exactly one ORDER BY expression.
qualify-needs-window = QUALIFY needs a window function, in itself or in the select list.
order-not-selected = With DISTINCT, ORDER BY can use only what is selected.
distinct-on-order = ORDER BY must start with the expressions of DISTINCT ON.
ties-need-order = WITH TIES needs an ORDER BY.
negative-count = The count in { $clause } can't be negative or NULL.
set-columns = The two queries must have the same number of columns, and they have { $left } and { $right }.
subquery-columns = The two sides must have the same number of values, and they have { $expected } and { $found }.
subquery-rows = This subquery stands for one value, but it gave more than one row.
lateral-join-kind = A lateral subquery can't be on the right of a RIGHT or FULL join.
into-in-subquery = INTO is allowed only in the outermost SELECT.
needs-query = A query is needed here.
view-changed = The view no longer has the columns that it was created with. Create it again.
series-step = The step can't be zero.

## Writes

value-count = The number of values ({ $found }) is not the number of columns ({ $expected }).
not-writable = { $name } can't be written: it is not made of the plain columns of one table.
set-other-table = { $name } is not a column of the table that is being written.
write-in-query = An INSERT, UPDATE, DELETE or MERGE can't stand here.
write-gives-no-rows = This write has no RETURNING or OUTPUT, so it gives no rows to read.
identity-given = { $column } is an identity column, which fills itself.
identity-needed = While IDENTITY_INSERT is on, { $column } must be given a value.
no-identity = { $table } has no identity column.
arbitrary-match = Line { $line }: a row matched several source rows with different values. One of them was used, and a real warehouse may use any.
identity-update = { $column } is an identity column, which can't be updated.
merge-needs-when = A MERGE needs at least one WHEN clause.
merge-unreachable = This WHEN can never apply: an earlier one of its kind has no condition.
merge-action-twice = In T-SQL, each kind of WHEN can have only one UPDATE, one DELETE and one INSERT.
merge-twice = More than one source row would change the row ({ $row }). Make the source unique on the join key.
conflict-twice = Two of the new rows have the same key, so ON CONFLICT would change one row twice.
conflict-target = ON CONFLICT must name the columns of a primary key or a unique index of the table.
not-null = { $column } of { $table } is NOT NULL, and this would make it NULL.
duplicate-key = { $table } would have two rows with ({ $columns }) = ({ $values }), which must be unique.
duplicate-index-key = { $table } would have two rows with ({ $columns }) = ({ $values }), which a unique index forbids.
check-failed = The row ({ $row }) breaks CHECK ({ $check }) of { $table }.
foreign-key = { $table } would have ({ $columns }) = ({ $values }), with no such row in { $parent }.

## Values

division-by-zero = Division by zero.
out-of-range = { $value } does not fit in { $ty }.
number-overflow = The result is too large for its type.
date-out-of-range = The result is not a date that exists.
too-long = { $value } is too long for { $ty }.
unreadable = { $value } is not a valid { $ty }.
unreadable-date = { $value } is not a valid { $ty }. Dates are written like '2026-03-15'.
negative-length = A length can't be negative.
outside-domain = The function has no result for this argument.
pattern-escape = A LIKE pattern can't end with its escape character.

## Objects

no-columns = A table needs at least one column.
column-needs-name = Column { $position } has no name. Give it one with AS.
column-needs-type = The column { $name } needs a type.
second-primary-key = A table can have only one primary key.
reference-needs-key = A foreign key must refer to a primary key or to unique columns of { $table }.
still-needed = { $name } is still needed by { $by }.

## Transactions and scripts

no-transaction = No transaction is open.
transaction-open = A transaction is open already.
transaction-aborted = An earlier error aborted this transaction. Nothing more runs until ROLLBACK.
transaction-doomed = An earlier error doomed this transaction. It can only be rolled back.
transaction-in-block = A block can't do this to the transaction that it runs in.
transaction-unbalanced = A procedure must end every transaction that it begins, and no other.
procedure-arguments = The arguments don't fit { $name }({ $parameters }).
no-destination = Inside a block, a query's rows need somewhere to go. Use SELECT … INTO, or PERFORM.
assign-and-select = One SELECT can't both set variables and give rows.
no-row = The query gave no row, and exactly one was needed.
several-rows = The query gave more than one row, and only one fits the variables.
raised = { $text }
raised-message = { $text }
throw-number = The number given to THROW must be 50000 or more.
nothing-to-raise = No error is being handled here, so none can be raised again.

## Streams and tasks

stream-orphaned = The stream { $name } can't be read: its table { $table } was dropped or replaced. Create the stream again.
stream-stale = The stream { $name } is stale: nothing consumed it for more than { $days } days. Create it again.
task-schedule = '{ $text }' is not a schedule. Write '5 MINUTES' (10 seconds to 8 days) or 'USING CRON 0 2 * * * UTC'.
task-child-schedule = A task that runs AFTER another can't have a schedule of its own.
task-needs-schedule = A task needs a SCHEDULE, a WHEN or an AFTER before it can be resumed. EXECUTE TASK runs it once.
task-root-running = Suspend the root task { $name } before you add or change a task that runs after it.
task-is-child = EXECUTE TASK starts a root task. This one runs after another.
task-cycle = These tasks would each wait for the other.

## Workspaces

workspace-damaged = This is not a workspace file, or it is damaged ({ $detail }). It was left untouched.
workspace-newer = This workspace has format { $found }, and this release knows format { $known }. It was left untouched.
reserved-word =
    { $word } is a reserved word in { $dialect }. Choose another name, or put it { $quote ->
        [backtick] in backticks
       *[other] in double quotes
    }.
recursion-depth = The recursive query went past { $most } rounds. { $sql } lifts this limit.
sequence-ended = The sequence has reached its MINVALUE or MAXVALUE.
computed-given = { $column } is computed from other columns, so it can't be given a value.
add-brackets = Add brackets to show which operator comes first.
part-of-time = A TIME has no day, month or year.
