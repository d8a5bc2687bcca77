# A load's design in plain words. The roles follow a column's name and a colon.
design-tables = { $source } is loaded into { $dimension }.
design-pair = { $source } is loaded into { $current }, with one row for each key, and into { $dimension }, with every version (Type 4).
design-archive = { $source } is loaded into { $current }, with one row for each key. Versions that have ended go to { $dimension } (Type 4).
design-key = Rows are matched by { $columns }.
design-column = { $column }: { $role }
design-renamed-column = { $column } (from { $of }): { $role }
design-with-note = { $sentence } { $note }

design-whole-key = the business key.
design-part-of-key = a part of the business key.
design-type0 = changes are ignored. It keeps its first value (Type 0).
design-type1 = a change overwrites it (Type 1).
design-type1-all = a change overwrites it on every version (Type 1).
design-type1-current = a change overwrites it on the current version alone (Type 1).
design-type2 = a change makes a new version (Type 2).
design-untracked = changes are ignored, until a change in another column makes a version.
design-previous = the value of { $of } before its latest change (Type 3).
design-current = the latest value of { $of }, on every version (Type 6).
design-surrogate-key = the surrogate key, which is unique and never changes.
design-start-at-load = a version starts when it is loaded.
design-start-on-day = a version starts on the day of its load.
design-start-at-stamp = a version starts at the source's { $stamp }.
design-first-start = A key's first version starts at { $date }.
design-half-open-end = a version ends when the next starts.
design-end-day-before = a version ends on the day before the next starts.
design-inclusive-end = a version ends just before the next starts, and includes its end.
design-open-end = The current one has { $open }.
design-current-flag = { $yes } on the current version, and { $no } on the others.
design-version-number = numbers a key's versions, from { $first }.
design-hash = a hash. Any value will do, so long as equal rows get the same one.
design-deleted-flag = { $yes } for a key that is gone from the source, and otherwise { $no }.
design-deleted-at = when the key went missing.
design-change-date = when a column that keeps its previous value last changed.
design-change-date-of = when { $of } last changed.
design-starts-filled = It is filled in for a new key too.
design-free = not checked.
design-never-filled = not checked. The load was never seen to fill it.
design-true = true
design-false = false

design-trim = Spaces at its ends are removed.
design-upper = It is put in upper case.
design-lower = It is put in lower case.
design-empty-to-null = Empty text becomes NULL.
design-if-null = It has { $value } in place of NULL.

design-missing-kept = A key that is missing from { $source } stays as it is.
design-missing-closed = A key that is missing from { $source } has its version closed. It gets a new one if it returns.
design-missing-deleted = A key that is missing from { $source } has its row deleted.
design-missing-flagged = A key that is missing from { $source } keeps its row, flagged as deleted until it returns.
design-missing-marked = A key that is missing from { $source } gets a new version that is flagged as deleted, and another if it returns.
design-stamp = { $column }: says when a row last changed.
design-deletion = { $column }: says that a row was deleted.
design-fixed = { $column }: held at one value, so what its changes do is not checked.
design-unused = { $column }: its values reach no column that is checked.

# What a review takes for granted.
assumed-extract = { $table } is a full extract, with no NULL key. It may be empty.
assumed-no-duplicates = An extract has one row for each key. Duplicates were not tried.
assumed-once-a-day = The load runs once a day, or again on the same extract, and days may be skipped. Two changes in a day were not tried.
assumed-rising-stamp = { $column } rises with each change, and lies after the previous load. Late rows were not tried.
assumed-no-lost-connection = A load runs to its end. A lost connection was not tried.
assumed-values = Values keep the types, lengths and constraints of your tables. Where those allow it, they may be NULL. Numbers are not negative, and dates lie between 1971 and 2050.
assumed-text = Text may be empty, or a word such as 'Unknown'. It has up to 60 characters, no spaces at its ends, no control characters, and none of | ^ ~ < > # @.
assumed-no-case-change = No two values differ only by letter case or accents that the collation ignores.
assumed-fixed = { $column } is always { $value }.
assumed-unchecked = Any values will do in { $columns }.
assumed-no-samples = The sample rows of { $tables } were set aside.

# The comments of a script that shows a finding on a real warehouse.
script-safety = Run this whole, on one connection, in an empty scratch database. It is your own SQL with { $prefix } before the name of each object, so it makes tables of its own and names none of yours. Drop those before you run it again.
script-set-clock = Where your SQL reads the clock, it gets the time of each load instead.
script-real-clock = The fault lies in the time that passes between two statements, so this reads the real clock. The times will not be the expected ones: see whether each version ends when the next starts.
script-not-shown = Run here, this script does not give the very rows of the finding. Those may need something that a script can't set, such as the order of rows, large surrogate keys, or a connection that is lost inside a procedure.
script-unsafe = There is no script for this finding, because we can't make sure that this statement would leave your real tables alone: { $sql }
script-tables = The tables
script-load = The load of { $time }
script-rerun = The same extract again, at { $time }
script-raises = This run raises the error.
script-connection-lost = The connection is lost here.
script-comparison = Each row of { $table }, with how many times it should be there and how many times it is
script-rows = What { $table } now holds
