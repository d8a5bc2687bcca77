# What an author is told about lesson files, by the reader and by `scd verify`.

lesson-toml = { $detail }
lesson-format = This file has format { $found }, and this release knows format { $known }.
lesson-unplaced = No folder holds an exercise named { $id }, or it is listed twice.
lesson-id = The folder's name, "{ $id }", is the exercise's id. Use only letters, digits, hyphens and underscores.
lesson-quiz = A quiz needs questions, each with one right choice and at least one wrong, and the same ones in every language.
lesson-broken = The lesson itself has a fault, so nothing can be checked: { $detail }
lesson-missing = This is missing.
lesson-orphan = Nothing reads this file. Check its name, and that its dialect is one that the exercise offers.
lesson-title = The text must start with its title, as "# Title".
lesson-task = The text needs a task, after a line "<!-- task -->".
lesson-marker = "{ $name }" is not a part of a lesson. The parts are task, hint and discussion, and in a quiz question, right and wrong.
lesson-name = "{ $name }" must be a plain name: letters, digits and underscores.
lesson-time = "{ $text }" is not a time. Write 2026-03-15 or 2026-03-15 09:00:00.
lesson-cell = "{ $text }" is not a value for the column { $column }.
lesson-row = This row has { $found } cells, and its table takes { $expected }.
lesson-table = No entry under [[tables]] is named { $name }.
lesson-source-column = The source has no column named { $name }.
lesson-source-key = The source needs a key of one or more int, text or date columns with key = true, and at least one column that describes it.
lesson-source-stamp = Changes, logs and duplicates need a stamp column of type date or timestamp. A deleted column must be boolean, or text that holds I, U and D.
lesson-source-holds = Late changes and a deleted column need holds = "changes" or "log". A live source is an extract without duplicates. Only a live source can be bulk.
lesson-column = The column { $name } needs either scd or role, and not both.
lesson-dimension = The dimension is incomplete. Type 2 or 6 needs valid-from, a current-flag or a version-number; each Type 3 a previous column; each Type 6 a current column; and missing keys a column that can show what becomes of them.
lesson-days = The days must be on different dates, in order, with the past ones first and at least one that is not past.
lesson-kind = This kind does not fit the rest. A load needs a source table; the other kinds have exactly one day that is not past; and expect = "model" needs a dimension and a load or a change.
lesson-fractions = "fractions" does not fit inclusive ends in timestamps, where a version ends a whole second before the next. Use half-open ends.
lesson-stated-key = A stated key must be in the rows of the last past day.

verify-solution = The solution does not pass in { $dialect }: { $why }
verify-starter = The starter passes in { $dialect }, so there is nothing to solve.
verify-starter-unsupported = The starter can't be run in { $dialect }: { $why }
verify-wrong = Expected the diagnosis { $expected }, and got { $found }: { $why }
verify-block = A block of SQL in the lesson fails: { $why } If it is not meant to run, fence it as "sql fragment".
verify-survivor = This mutant of the solution passes: { $mutant }. Mend the exercise, or list the mutant under [equivalent] with the reason.
verify-not-equivalent = This is listed as equivalent, but it is no surviving mutant: { $mutant }
lesson-language = A text is named after its language, as de.md or pt-BR.md, and each language has one.
