## Mistakes in a lesson that has its own tables.sql.

own-needs-design = standing, may_be_null, plain_columns and [[facts]] belong to an exercise with a [design] and a tables.sql.
own-foreign-key = This exercise has a [design] and its own tables.sql, so it can't have { $name }.
own-one-dialect = An exercise with its own tables.sql is in that script's dialect. List that one alone under dialects.
own-kind = An exercise with its own tables.sql is of the kind load or query.
own-try-ruled-out = { $key } can't be tried, so set it to false. { $why }
own-no-duplicates = A primary key or a UNIQUE of { $table } refuses a second row for one key.
own-no-late-rows = No column of { $table } says when a row changed.
own-query-tries = A query has no source, so nothing under [design.tries] can be on.
own-key-twice = This day has a second row for one key: { $row }
own-row-refused = A constraint in tables.sql refuses this row: { $row }
own-query-day = The example of this query is the rows that tables.sql inserts. It has one [[days]], with only its time.
own-key-and-attribute = The dimension needs a column with the role "key", and one that describes the key.
own-facts-key = The facts in { $table } need a key with a column for each part of the dimension's, or a surrogate_key that the dimension has too.

## What is written in a made lesson.

make-title-load = Load { $dimension }
make-title-query = A query on { $dimension }
make-text-tables = These tables are already made.
make-task-load = Write the daily load of { $dimension } from { $source }.
make-task-query = Write one query. On the rows that you see, its result is:
make-task-order = Sort the rows as by { $order }.
make-starter-load = Write the daily load of { $dimension } here.
make-starter-query = Write your query in place of this one.
make-toml-design = What the tables of tables.sql are for. The check and the rules in the text both follow it.
make-toml-standing = Rows that the load must add to the dimension, and then leave alone.
make-toml-days = The example that learners see. A day without rows repeats the one before. Each row is: { $columns }
make-toml-dates = Hidden versions start and end on and around these dates.
make-toml-nulls = Hidden rows have NULL only in these columns, each written as "table.column".
make-toml-plain = These columns keep to values like their samples: no zero, negative number or further text is added.
make-toml-orphans = Whether a hidden fact may have no version on its date.
make-toml-today = When the query runs. The example is the rows that tables.sql inserts.
make-toml-equivalent = Small changes of the solution that pass too. If one is wrong, the exercise does not catch that mistake.
make-equivalent-reason = No hidden history tells it from the solution. Nobody has checked that it is right.
make-day-first = The first load.
make-day-samples = The sample rows of the source.
make-day-new = { $key } is new.
make-day-change = { $key }: { $column } changes.
make-day-null = { $key }: { $column } becomes NULL.
make-day-idle = Nothing changes.
make-day-missing = { $key } is missing.
make-day-return = { $key } is back.

## What its teacher is told.

make-heading-design = The exercise holds answers to this. Is it what you meant?
make-heading-notes = Worth a look
make-query-passed = The query gives one clear result on every hidden history.
make-survivor = No hidden history tells this change of line { $line } from your solution, so it passes too, and is listed under [equivalent]: { $mutant }
make-samples-loaded = { $table } starts with none of its sample rows. The current ones are the first day's extract, so each learner's own load puts them in.
make-samples-altered = The example has other values than your samples in { $columns }. It can't have text with spaces at its ends, with | ^ or ~ or of more than 60 bytes, very large integers, or what the rules exclude.
make-sample-odd-key = The example leaves out your row ({ $row }). Its key can't be NULL, have | ^ or ~, spaces at its ends or more than 60 bytes, be a very large integer, or be what the tables refuse.
make-sample-key-twice = The example leaves out your row ({ $row }), since an earlier one has its key.
make-samples-too-many = To stay short, the example has only the first sample rows of a table. Rows left out: { $count }.
make-try-ruled-out = { $key } can't be tried, so it is off. { $why }
make-plain-columns = The solution stops with an error on some values that the tables allow in { $columns }, such as zero. Those are not tried, so an answer that is wrong only for them passes.
make-table-unchecked = The solution also writes to { $table }. That is not checked, so an answer that leaves it alone passes.
make-no-question = The task shows the result, but only you can say what the query is to find. Write that in the text.
make-empty-result = The solution finds nothing in the sample rows. Add some that it finds to tables.sql.
make-order-is-free = The solution's ORDER BY leaves some rows tied, so the order of an answer's rows is not checked.
make-next = Made the exercise, and verified it. Reword { $text } as you like, then make a site of it: scd pack { $folder } --out site
make-next-of-template = Made an exercise in { $folder }. Edit { $text }, exercise.toml and the SQL files, then run: scd verify { $folder }

## Why no lesson was made.

make-nothing-written = No exercise was made. Settle the above, and run this again.
make-which-dialect = No exercise was made. The SQL was read as { $dialect }. If it is in another dialect, run this again with --dialect.
make-answer-freely = No exercise was made. Mend the SQL, or answer in a file that you give as --design FILE, with lines such as dimension = "dim_item" and key = ["sku"].
make-unsound = We can't make a sound exercise of these scripts. { $why }
make-with-negatives = { $why } An exercise also tries negative numbers in { $columns }. If there are none, say so with a CHECK in the tables.
make-load-is-given = Learners are given this script, and its { $name } does the work. Move that into the solution.
make-table-of-solution = The solution creates { $table }, or changes its columns. Learners are given only the tables' script, so move that there.
make-only-triggers = A trigger does all of this load. An exercise needs a script that learners run on each day's rows.
make-no-dimension = The solution only reads, so it makes a query exercise. Which table is its dimension? None has sample rows that look like versions. Insert a few keys, one of them with two versions.
make-no-versions = How does one version of { $table } follow another? Its sample rows don't show it. Insert a key with two versions.
make-faulty-samples = How is { $table } kept? Its sample rows disagree: those of the key { $key } have the fault "{ $fault }", and hidden histories have no faults.
make-which-open-end = What does { $column } hold on a current version? The sample rows must show one such value.
make-which-role = The solution reads { $column }, and the sample rows don't show what it is for. What is its role?
make-role-attribute = { $column } is an attribute like any other, which may differ in each version.
make-several-dimensions = A query exercise can be made of one dimension with versions, and this query reads several: { $tables }. Write its exercise.toml by hand, with [[dimensions]].
make-several-references = We can't make up facts that refer to the dimension in several ways, as { $table } does by { $columns }.
make-facts-of-facts = We can't make up rows for { $table }, which refers to the facts in { $facts }. Put both in one table.
make-computed-column = We can't make up rows for a query's table that has a computed column, such as { $column }.
make-query-fails = The solution runs on the sample rows, but not on all hidden ones: { $why }
make-query-ties = The solution's result depends on how the warehouse orders rows that are tied, so a right answer could fail. Sort by more columns, until no two rows are tied.
make-query-constant = The solution gives the same rows on every hidden history, so a wrong answer would pass. Hidden histories vary the dimension and its facts, and have none of the faults that an audit looks for.
