# The questions of a review, where experiment can't tell what a load is meant to do.

discover-table = The table { $table }
discover-columns = { $columns }
discover-which-source = The load takes rows from more than one table. Which is the source to review it with?
discover-which-dimension = The load fills more than one table. Which is the dimension to review?
discover-which-key = What the load does leaves its key open. Which columns of { $dimension } say that two rows are about the same thing?
discover-not-filled = A first load puts no row of { $source } into { $dimension }. Which table is the dimension?
discover-too-few-tables = A review needs at least two tables. Which is the source, and which is the dimension? Add the missing one to the tables.
discover-nothing-gets-through = With the row ({ $row }) in { $source }, a first load puts it into no other table. Does the load filter its source, or join it to a table that is empty? Give that table its rows, or name the source and fix the columns that it filters on in the design.
discover-cannot-follow = The load filters on these columns, or computes something from them: { $columns }. A review would have to keep them from changing, and too little would be left to check. Which columns of the dimension follow the source, and how? Say so in the design.
discover-never-inserts = New keys are never added. With the row ({ $row }) in { $source }, a first load runs with no error, and the row is not in the dimension afterwards.

discover-meant = Yes. Leave unchecked: { $columns }
discover-not-meant = No. Check it as usual
discover-shifted = A change on { $changed } makes a version whose { $column } is { $started }. Is it meant to start at another time than its change?
discover-end-by-source = When a key leaves the source, its { $column } is taken from the other rows of the source, and not from the time of the load. Is that meant?
discover-initial-load = The keys of the very first load get { $start } in { $column }, and keys that come later do not. Is that meant?

discover-twins = { $column } always holds the same as { $other }, on old versions too. Is it meant to hold the latest value on every version?
discover-twins-latest = Yes, { $column } is a Type 6 column
discover-twins-same = No, it is a plain copy

discover-idle-flag = When a key leaves the source, { $column } stays as it is. Is the load meant to set it?
discover-idle-flag-set = Yes, a missing key is flagged in { $column }
discover-idle-flag-kept = No, a missing key is kept as it is

discover-no-versions = No change makes a version, and none sets { $column } to say that one has ended. Is the dimension meant to keep versions?
discover-no-versions-lacking = Yes, a change should make a version
discover-no-versions-meant = No, it has one row for each key

discover-idle-previous = The load never fills { $column }. Is it meant to hold the value of { $of } before its latest change?
discover-idle-change-date = No change sets { $column }. Is it meant to say when a column that keeps its previous value last changed?
discover-idle-lacking = Yes, the load should set { $column }
discover-idle-unused = No, this load does not use it

discover-guessed = { $verdict } The load fails too early to show how it keeps versions, so parts of the design are guessed from its tables.
