## Help that follows an error, once the slip behind it has been found

slip-and-in-set = AND joins conditions, so all of this is read as one value for the first column. Put a comma between two assignments.
slip-bare-date = Without quotes, { $text } is arithmetic on three numbers. A date goes in single quotes, with its year first.
slip-bare-text = If { $text } is meant as text, put it in single quotes: '{ $text }'.
slip-quoted-null = In quotes, 'NULL' is a text of four letters. A missing value is written NULL, and is found with IS NULL.
slip-missing-go = A procedure runs on to the end of its batch, so this call has become a part of it. Put GO on a line before the call.
slip-early-semicolon = This semicolon ends the statement before it is complete.
slip-missing-semicolon = A semicolon is missing after this, so the next statement is read as more of the same.
slip-extra-comma = No comma follows the last item of a list.
slip-missing-comma = Is a comma missing near here?
slip-missing-and = Two conditions need AND or OR between them.
slip-second-set = An UPDATE has one SET, with commas between its assignments.
slip-second-where = Write WHERE once, and join its conditions with AND or OR.
slip-second-with = Write WITH once, with a comma between its named queries.
slip-begin-of-block = In this dialect, BEGIN alone opens a block. A transaction starts with BEGIN TRANSACTION.
slip-table-stays = A table stays after the run that made it. For one run's work, use a temporary table, or drop it first.
slip-with-is-over = The WITH on line { $line } gave that name for one statement only. Repeat the WITH here, or keep its rows in a temporary table.
slip-variable-is-over = A variable lasts only until the next GO. Declare it in the batch that uses it.
slip-alias-in-where = Rows are filtered before the select list gives that name. Filter in an outer query, or repeat the expression.

## Hints. Each says what the underlined place does, and leaves the mending to the learner

hint-compared-with-null = A comparison with NULL is never true: it is unknown, even when the other side is NULL too. To test for NULL, write IS NULL or IS NOT NULL.
hint-compared-with-itself = Both sides are the same column of the same row. Name each side's own table, as in d.id = s.id.
hint-or-without-brackets = AND is worked out before OR: a AND b OR c means (a AND b) OR c. So a row can pass by this OR without meeting the other conditions. Brackets say what belongs together.
hint-filter-after-left-join = WHERE runs after the LEFT JOIN, and drops a row whose match fails this test or is missing. The join then acts as an inner one. A condition that chooses the match belongs in ON.
hint-inner-join = This join drops a row that has no match. Which kind of join keeps it, with NULL for what is missing?
hint-not-in-with-null = NOT IN meets a NULL here, on its left or in its list. It is then unknown, and the row is dropped. NOT EXISTS has no such trap.
hint-blind-to-null = When either side is NULL, this comparison is neither true nor false, but unknown. It needs to be one that takes NULL as a value.
hint-all-must-differ = With AND, a row counts as changed only when all of these columns differ at once. One is enough to make a change.
hint-edge-included = This is also true when its two sides are equal. Should it be?
hint-edge-excluded = This is false when its two sides are equal. Should it be?
hint-opposite = This condition is the wrong way round. Read it aloud with the values of a row that it should keep.
hint-needless-condition = This condition keeps out a row that is needed here. Does the task ask for it?
hint-open-end = A current version has NULL in { $end }, and a comparison with NULL is never true, so that version is left out. Allow for a version that has no end yet.
hint-between = BETWEEN includes both of its ends. But here { $end } is the first moment at which a version no longer holds.
hint-current-for-a-date = This picks the version that is current today. The task needs the one that held on { $date }, and only a version's dates can say which that is.
hint-dates-not-tested = Nothing here tests { $columns }, so it also matches versions that did not hold on { $date }.
hint-business-key = { $business } is shared by all the versions of one key. { $surrogate } is another number, and only that names one version.
hint-tables-not-joined = Nothing here matches the two tables by { $key }, so each row meets every row of the other table.
hint-not-by-key = An UPDATE changes every row that its WHERE lets through, and all of them if it has none. Only { $key } is sure to pick out the one that you mean.
hint-matched-by-attribute = This matches rows by a value that can change, or that two keys can share. Only { $key } says which rows belong together.
hint-no-partition = With no PARTITION BY, the rows of every { $key } are taken as one list.
hint-same-for-different = This is true when the two values are the same. A change is where they differ.
hint-equal-rows = This SELECT gives a row for each row that it reads, so it can insert the same one twice.
hint-distinct = DISTINCT drops a row only if another equals it in every column. Two rows of one key with different values both stay.
hint-closed-versions-too = This matches closed versions as well as the current one. Which of them do you mean?
hint-target-named-twice = In this dialect, this is a second copy of { $table }, and nothing ties it to the rows that are updated. One match here updates them all. Name the table only after UPDATE.
hint-wrong-order = This { $later } sees the tables as the { $earlier } before it has left them, and not as they were. Which of the two must go first?
hint-too-early = This runs too early: it needs what a later statement writes.
hint-work-table-unused = This reads the source itself, and not the rows that you put in { $table }.
hint-writes-again = In the second run, this is the first statement that changes { $table }.
hint-goes-on-after-error = Without SET XACT_ABORT ON, an error may undo only its own statement. The rest goes on, and is committed.
hint-history-not-read = This reads only the current rows. The older versions are kept, and FOR SYSTEM_TIME reads them.
hint-lag-or-lead = LAG reads the row before, and LEAD the row after. Which is needed here?
hint-read-after-assignment = This dialect works through the assignments from left to right, so { $column } already has its new value here.
hint-misspelt-text = The text that is needed is { $text }, letter for letter and with the same capitals.
hint-column-as-alias = With no comma before it, { $name } is read as a new name for the column on its left.
hint-union = UNION keeps only one of several equal rows. UNION ALL keeps them all.
hint-sorted-up = This puts the earliest or smallest first. Which row should come first?
hint-sorted-down = This puts the latest or largest first. Which row should come first?
hint-no-length = With no length in brackets, this dialect gives the type a short one: 1 character in a column or a variable, and 30 in a cast.
hint-unique-business-key = This allows only one row for each { $column }, but every version of a key needs a row of its own.
hint-never-called = Creating a procedure does not run it, and nothing calls this one.
hint-only-reads = Your SQL only reads: a SELECT changes no table.
hint-matches-no-row = In this history no row meets this condition, so the UPDATE changes nothing. WHERE sees the values as they are before the change.

## Hints on streams and tasks

hint-no-task = Your script runs once, before the changes come, and it leaves no task to load them.
hint-task-one-statement = A task's body is one statement, and this is all of it. The rest ran once, with your script. A BEGIN … END block makes one statement of several.
hint-task-suspended = This task is suspended, as every new one is, so it never runs. ALTER TASK { $task } RESUME starts it.
hint-task-failed = This task ran and failed, which only its history shows: { $error }
hint-task-skipped = This WHEN was false each time that the task was due, so every run was skipped.
hint-task-late = The change came at { $changed }, and on this schedule the task next runs at { $next }. It must load a change within two hours.
hint-stream-on-another-table = A stream shows the changes of the table that it is on, and the changes come to { $table }.
hint-no-transaction = A write that reads a stream empties it when it commits, so the statements after it find nothing. Only within one transaction do they all see the same rows, and a BEGIN … END block is not a transaction.
hint-append-only = An append-only stream shows inserts, and never an update or a delete.
hint-update-as-action = METADATA$ACTION is only ever 'INSERT' or 'DELETE'. An update is one row of each, and both have METADATA$ISUPDATE true.
heading-stream = The stream { $table } on { $date }
heading-task = The latest runs of the task { $task }
heading-task-suspended = The runs of the task { $task }, which is suspended
