// Generated from src/protocol/ by `RECORD=1 cargo test --lib typescript`.

/**
 * A script, or the files of a dbt project.
 */
export type Answer = string | { [key in string]: string };

/**
 * To see its verdict in full, send a `Check` with the same answer, dialect, bundle and seed.
 */
export type AnswerToGrade = {
/**
 * Stands for the lesson's files, the dialect and the answer. A grade that is kept under it
 * stays good for as long as the seed and the language do.
 */
key: string, exercise: string, dialect: Dialect, answer: Answer, };

/**
 * An action as it travels in a request.
 */
export type AnyAction = { "WorkspaceAction": WorkspaceAction } | { "Check": Check } | { "GridPage": GridPage } | { "GridCsv": GridCsv } | { "CompareTypes": CompareTypes } | { "RunBlocks": RunBlocks } | { "RunTextBlock": RunTextBlock } | { "PreviewCsv": PreviewCsv } | { "BuildDimension": BuildDimension } | { "RenderLesson": RenderLesson } | { "OutlineLesson": OutlineLesson } | { "PublishCourse": PublishCourse } | { "VerifyLesson": VerifyLesson } | { "PackLessons": PackLessons } | { "LinkLesson": LinkLesson } | { "ReadLink": ReadLink } | { "OpenLessons": OpenLessons } | { "Review": Review } | { "ReviewStep": ReviewStep } | { "MakeLesson": MakeLesson } | { "Audit": Audit } | { "ListTables": ListTables } | { "OpenHandIns": OpenHandIns } | { "MakeGradebook": MakeGradebook } | { "GradeAnswer": GradeAnswer };

export type Attempt = {
/**
 * Its place in [`Gradebook::answers`].
 */
answer: number, file: string,
/**
 * Whether it is the last answer that passed, and no longer the one in the editor.
 */
is_earlier_pass: boolean, };

/**
 * Audits the attached CSV file or, with none, a table of the attached workspace.
 */
export type Audit = {
/**
 * For a file, this is only what the SQL calls the table.
 */
table: string,
/**
 * The text of a CSV file, in place of an attached one.
 */
csv: string | null, settings: CsvSettings, choices: AuditChoices,
/**
 * Whether the faults are wanted as grids, a page at a time, in place of the report's list.
 */
as_grids: boolean, };

/**
 * What is not set is worked out. For `from`, `to` and `flag`, an empty name says that there is no
 * such column.
 */
export type AuditChoices = { key: Array<string>, from: string | null, to: string | null, flag: string | null,
/**
 * What the flag holds on a current version.
 */
current: string | null, ends: AuditEnds | null,
/**
 * An end on this date or later is open, as an empty one is.
 */
open_end: string | null,
/**
 * The columns in which two versions in a row must differ.
 */
attributes: Array<string> | null,
/**
 * For a dimension whose keys may leave and return.
 */
allow_gaps: boolean, };

/**
 * The columns and conventions that the rows were judged by.
 */
export type AuditDesign = { key: Array<string>, from: string | null, to: string | null, flag: string | null,
/**
 * What the flag holds on a current version, and on the others.
 */
current: string | null, past: string | null, ends: AuditEnds,
/**
 * The ends that open versions have.
 */
open_ends: Array<string | null>,
/**
 * The start that first versions share, if they do.
 */
first_date: string | null, attributes: Array<string>,
/**
 * Surrogate keys, version numbers, hashes, batch ids and audit columns.
 */
bookkeeping: Array<string>, };

/**
 * How long before the next version starts the end of a version is.
 */
export type AuditEnds = "half-open" | "day" | "minute" | "second" | "millisecond" | "three-milliseconds" | "microsecond";

export type AuditFault = { key: Array<string>, kind: FaultKind,
/**
 * Of the file. In a table, the numbers of the rows. Both are counted from 1.
 */
lines: Array<number>, };

/**
 * What `scd audit --format json` prints.
 */
export type AuditReport = { rows: number, keys: number, faulty_keys: number,
/**
 * Those three numbers in a sentence.
 */
summary: string, design: AuditDesign,
/**
 * The design in sentences.
 */
description: Array<string>,
/**
 * Has each kind that this design lets us look for.
 */
counts: { [key in FaultKind]?: number }, faults: Array<AuditFault>, };

/**
 * The checks as one query.
 */
export type AuditSql = { dialect: Dialect, sql: string, };

export type Audited = { columns: Array<string>,
/**
 * What the user must settle, if there is no report.
 */
question: string | null, report: AuditReport | null,
/**
 * A row for each fault.
 */
faults: Grid | null,
/**
 * All the rows of the faulty keys, or of every key if none is faulty, with a timeline.
 */
versions: Grid | null, checks: Array<AuditSql>, };

/**
 * A version, or a gap between two.
 */
export type Bar = { period: Period, is_open: boolean,
/**
 * Its start and its end as the table writes them, with `…` for one that it lacks.
 */
dates: string, label: string, defect: PeriodDefect | null,
/**
 * Bars that overlap are on different tracks.
 */
track: number, };

export type BlockError = {
/**
 * Counted from 0. With none, it arose between two blocks, while tasks ran.
 */
block: number | null, error: ErrorReport,
/**
 * Whether it kept the block from ending a transaction, which was therefore rolled back.
 */
is_rolled_back: boolean, };

export type BlocksRun = {
/**
 * What the last block gave. Its tables are only those that it changed, and its time is the one
 * at which it started.
 */
view: WorkspaceView,
/**
 * The names of what it dropped.
 */
dropped: Array<string>,
/**
 * Those of all the blocks, in order.
 */
errors: Array<BlockError>,
/**
 * Whether started tasks had their turn just before it.
 */
follows_tasks: boolean, is_in_transaction: boolean, };

/**
 * Asks for a dimension of the attached CSV files, each an extract of the same table.
 */
export type BuildDimension = { settings: CsvSettings,
/**
 * As for a preview.
 */
encodings: Array<string | null>, design: Design, };

export type BuiltDimension = { grid: Grid, scripts: Array<DimensionScripts>,
/**
 * A dbt snapshot that does the same, if one can.
 */
snapshot: string | null, };

/**
 * The files of one exercise's folder, as in the `lessons/ID.json` that `scd pack` writes.
 */
export type Bundle = { id: string, files: { [key in string]: string }, };

/**
 * A cell that differs from that of the row it is compared with.
 */
export type CellDifference = { column: number,
/**
 * What the other row has.
 */
other: string | null, };

export type CellType = "text" | "integer" | "decimal" | "date" | "timestamp" | "boolean";

/**
 * Asks for an answer to the request's exercise to be graded.
 */
export type Check = { answer: Answer,
/**
 * Picks other random histories.
 */
seed: number, };

export type CheckedRule = {
/**
 * One rule of the task, as a sentence.
 */
rule: string, state: RuleState, };

export type Choice = { label: string,
/**
 * Why it is right or wrong.
 */
reason: string, is_right: boolean, };

export type ClassNote = { file: string, kind: ClassNoteKind, message: string, };

/**
 * From the gravest.
 */
export type ClassNoteKind = "unreadable" | "other-edition" | "unknown-exercise" | "skipped" | "regraded" | "learners";

export type Cleaning = "trim" | "upper" | "lower" | "empty-to-null";

export type ColumnUse = "key" | "type0" | "type1" | "type1-current" | "type2" | "untracked" | "previous" | "current" | "surrogate-key" | "valid-from" | "valid-to" | "current-flag" | "version-number" | "hash" | "deleted-flag" | "deleted-at" | "change-date" | "free";

/**
 * A mistake in the answers that count for one exercise.
 */
export type CommonMistake = {
/**
 * Its place in [`Gradebook::columns`].
 */
column: number,
/**
 * `None` for answers that raise an error, and for a question of a quiz.
 */
diagnosis: Diagnosis | null,
/**
 * What the example was told.
 */
message: string,
/**
 * Their places in [`Gradebook::learners`]. The first one's cell is the example.
 */
learners: Array<number>, };

/**
 * Asks for each of the SCD types 0, 1, 2, 3 and 6, after these extracts.
 */
export type CompareTypes = { extracts: Array<Extract>, };

/**
 * What one SCD type makes of the extracts.
 */
export type ComparedType = { dimension: Grid,
/**
 * By city, marked where it is not what was really sold there.
 */
revenue: Grid, };

/**
 * A part of a design that is neither a table nor a column, and can be settled by itself.
 */
export type Convention = "superseded-only" | "ends" | "end-step" | "open-end" | "first-start" | "whole-days" | "missing" | "stamp" | "dated-by-source" | "deleted" | "fixed";

/**
 * The smallest history found on which the answer goes wrong.
 */
export type Counterexample = { customers: number, loads: number,
/**
 * The page hands this back unread, to step through the history.
 */
history: string,
/**
 * What the answer was given.
 */
arrivals: Array<Grid>,
/**
 * The expected rows and then the actual ones, or nothing if the answer gave none.
 */
comparison: Array<Grid>,
/**
 * Only if the mistake shows in its figures.
 */
report: ReportView | null, };

/**
 * The setting that mends an error. The page shows its control, and the command names its option.
 */
export type CsvControl = "encoding" | "separator" | "dates" | "decimal" | { "column-type": string } | "header-line";

/**
 * What is not set is told from the file.
 */
export type CsvSettings = { encoding: string | null, separator: string | null, dates: DateOrder | null, decimal: DecimalMark | null,
/**
 * By column name.
 */
types: { [key in string]: CellType },
/**
 * The line that names the columns, counted from 1.
 */
header_line: number | null, };

export type DateOrder = "day-first" | "month-first";

export type DatedFile = { name: string, date: string, };

export type DecimalMark = "point" | "comma";

export type Design = {
/**
 * What the rows are, such as `customers`.
 */
name: string,
/**
 * One for each attached file.
 */
extracts: Array<DatedFile>,
/**
 * The columns of the business key.
 */
key: Array<string>,
/**
 * The SCD type of each column that is kept.
 */
types: { [key in string]: number },
/**
 * Whether a key that an extract lacks has been deleted.
 */
closes_missing: boolean, };

/**
 * One answer to a question, and the design to review with if it is the right one.
 */
export type DesignChoice = { label: string, design: LoadDesign, };

export type DesignQuestion = { text: string, choices: Array<DesignChoice>, };

export type DesignSentence = {
/**
 * The column of the dimension that it is about, if any.
 */
column: string | null, text: string,
/**
 * Whether it is more often an oversight than a choice, as a column whose changes are ignored is.
 */
is_surprising: boolean, };

export type DesignedColumn = { name: string, role: ColumnUse,
/**
 * The source's column that it is filled from, if its role has one.
 */
of: string | null,
/**
 * What is done to the source's value on its way in, in order.
 */
cleaned: Array<Cleaning>,
/**
 * What it holds where the source, or the model, has NULL.
 */
if_null: string | null,
/**
 * Of a flag, what it holds for yes and for no, unless those are true and false.
 */
values: [string, string] | null,
/**
 * Of a version number, the first one, unless that is 1.
 */
first: number | null,
/**
 * Of a previous value or a change date, whether a new key has its own value or its time of
 * arrival there, and not NULL.
 */
starts_filled: boolean,
/**
 * Of a free column, whether every experiment left it NULL. A design file does not keep it.
 */
never_filled: boolean, };

/**
 * Its id is its name in kebab case. Ids are released: they are in the JSON output, and lessons
 * name their wrong answers by them. "Customer" in one stands for any key.
 */
export type Diagnosis = "open-transaction" | "source-changed" | "not-atomic" | "wrong-table" | "not-built" | "surrogate-key-not-unique" | "surrogate-key-changed" | "no-result" | "wrong-columns" | "clock-read-twice" | "clock-has-moved" | "rerun-changes-data" | "key-column-ignored" | "keys-run-together" | "keys-confused" | "hash-collision" | "symbol-in-text" | "relies-on-key-order" | "fraction-lost" | "far-date" | "depends-on-order" | "unknown-row" | "other-row-changed" | "missing-customer-deleted" | "missing-customer-closed" | "missing-customer-changed" | "delete-missed" | "twin-skipped" | "new-customer-forgotten" | "duplicates-not-resolved" | "change-between-loads-lost" | "wrong-duplicate-kept" | "late-change-misplaced" | "late-change-missed" | "return-missed" | "duplicate-version" | "compared-before-cleaning" | "untracked-column-versioned" | "null-seen-as-change" | "compared-with-old-version" | "needless-version" | "duplicate-row" | "row-lost" | "flag-disagrees" | "two-current-rows" | "no-current-row" | "history-lost" | "extra-version" | "missed-shifted-text" | "missed-empty-text" | "missed-placeholder" | "missed-null-change" | "missed-case-change" | "missed-long-value" | "null-hides-change" | "missed-small-change" | "missed-return" | "only-some-changes" | "column-not-tracked" | "needs-all-columns" | "change-missed" | "open-end-convention" | "history-rewritten" | "original-overwritten" | "previous-on-new-customer" | "previous-lost" | "needless-change-date" | "old-value-carried" | "null-and-empty-confused" | "text-cut" | "previous-not-kept" | "stale-current-value" | "value-not-overwritten" | "backdated-start" | "fixed-date" | "end-date-convention" | "wrong-start-date" | "wrong-end-date" | "wrong-change-date" | "wrong-value" | "wrong-version-number" | "stale-hash" | "deleted-again" | "delete-date-moved" | "delete-marker-missing" | "still-deleted" | "wrong-delete-mark" | "wrong-first-start" | "first-start-reused" | "unknown-member-touched" | "current-table-out-of-step" | "wrong-order" | "fits-only-the-example" | "boundary-day" | "rows-dropped" | "rows-doubled" | "extra-rows" | "wrong-values";

/**
 * In the order in which they are offered. A variant in lower case is its id in stored data.
 */
export type Dialect = "snowflake" | "tsql" | "postgres" | "duckdb" | "mysql";

/**
 * The SQL that keeps a dimension in one dialect.
 */
export type DimensionScripts = { dialect: Dialect,
/**
 * Creates the tables.
 */
create: string,
/**
 * Loads one day.
 */
load: string, };

/**
 * How the end of a version is written.
 */
export type Ends = "half-open" | "inclusive";

/**
 * An error, worded in the reader's language.
 */
export type ErrorReport = { kind: ReportedKind, message: string,
/**
 * For an answer that has several files, the one that it is in.
 */
file: string | null, span: Span | null,
/**
 * For a CSV file, the setting that mends this.
 */
control?: CsvControl,
/**
 * Which of the attached files it is about, counted from 0.
 */
attachment?: number, };

export type ExampleColumn = { name: string,
/**
 * Only text can be empty without being NULL.
 */
is_text: boolean, is_key: boolean, not_null: boolean, };

export type ExampleDay = { at: string, is_past: boolean,
/**
 * For each of the tables, if the day gives it any.
 */
rows: Array<Array<Array<string>> | null>, };

export type ExampleTable = {
/**
 * Empty for a source that only shapes the dimension's past.
 */
name: string,
/**
 * Those that a row has a cell for.
 */
columns: Array<ExampleColumn>,
/**
 * Whether a day that gives it no rows has those of the day before, and not none.
 */
repeats: boolean, };

export type ExerciseEdit = { "Switch": [RuleSwitch, boolean] } | { "Dialects": Array<Dialect> } | { "SetDay": [number, ExampleDay] } | "AddDay" | { "RemoveDay": number } | { "Equivalent": { name: string, reason: string | null, } } | { "Remade": { earlier: { [key in string]: string }, fresh: { [key in string]: string }, } };

export type ExerciseOutline = {
/**
 * Whether a `tables.sql` makes them. It then has one dialect, and no day is past.
 */
has_own_tables: boolean, dialects: Array<Dialect>,
/**
 * Those that mean something in this exercise, each with whether it is on.
 */
switches: { [key in RuleSwitch]?: boolean },
/**
 * The tables that rows arrive in, the sources first.
 */
tables: Array<ExampleTable>, days: Array<ExampleDay>,
/**
 * Mutants that are right too, each with the reason.
 */
equivalent: { [key in string]: string }, };

/**
 * The customers on one day. Browsers store it in this shape.
 */
export type Extract = { date: string,
/**
 * Each is an id, with a name, a city and a segment.
 */
rows: Array<[number, [string, string, string]]>, };

export type FaultKind = "overlap" | "gap" | "several-current" | "backward" | "flag-mismatch" | "repeated-version";

export type FileProblem = {
/**
 * Inside the lesson's folder.
 */
file: string,
/**
 * Counted from 1.
 */
line: number, message: string, };

/**
 * One fault of a load.
 */
export type Finding = {
/**
 * There is none for an error that only some data raises.
 */
diagnosis: Diagnosis | null, message: string, error: ErrorReport | null, counterexample: Counterexample,
/**
 * Plain SQL that shows the fault on a real warehouse.
 */
script: string, };

export type FixedColumn = { name: string,
/**
 * Without one, it is NULL.
 */
value: string | null, };

/**
 * What one table of the example should hold, or what its query should give.
 */
export type GoalView = {
/**
 * The name of the learner's table, in lower case. It is empty for the result of their query.
 */
table: string,
/**
 * Marked where the learner's rows differ, with any that they have too many at its end.
 */
grid: Grid,
/**
 * The learner's rows, if they come from a query of the lesson's and are in no one table.
 */
own: Grid | null, is_met: boolean, note: string, };

export type Grade = { verdict: Verdict,
/**
 * `None` if it is unsupported, or hit a limit.
 */
score: Points | null, diagnosis: Diagnosis | null, message: string, };

/**
 * Asks for an answer to the request's exercise to be checked, and given a score.
 */
export type GradeAnswer = { answer: Answer, seed: number, };

export type GradeCell = { standing: Standing,
/**
 * `None` while it waits, if it was not attempted, or if we can't give one.
 */
score: Points | null,
/**
 * The learner's answers, with the one that counts first. A quiz has none.
 */
attempts: Array<Attempt>,
/**
 * Whether an answer that we could not grade might be worth more than `score`.
 */
to_look_at: boolean,
/**
 * Whether the learner's own file says that they saw the solution before they had passed.
 */
saw_solution: boolean,
/**
 * What the check said of the answer that counts, or how many picks of a quiz are right.
 */
message: string, };

export type GradeColumn = {
/**
 * The lesson's id.
 */
exercise: string, title: string,
/**
 * How many learners did.
 */
attempted: number, passed: number, };

export type Gradebook = { columns: Array<GradeColumn>,
/**
 * By name.
 */
learners: Array<Learner>,
/**
 * The commonest first.
 */
mistakes: Array<CommonMistake>,
/**
 * Each file or draft that is not graded, and all else that the teacher should know.
 */
notes: Array<ClassNote>,
/**
 * The distinct answers that have a cell. Cells and mistakes point into this.
 */
answers: Array<AnswerToGrade>,
/**
 * Those of `answers` that have no grade yet.
 */
waiting: Array<number>,
/**
 * Lessons of the course that the hand-ins have work for, and that were not at hand.
 */
missing_lessons: Array<string>,
/**
 * The learners' rows, as `scd grade --format csv` prints them.
 */
csv: string, };

/**
 * One page of a table or of a query's result.
 */
export type Grid = { name: string,
/**
 * For an object of a workspace, its name as a query has to write it.
 */
spelling: string | null, kind: GridKind, columns: Array<GridColumn>,
/**
 * At most a page of the `total`, from `offset`.
 */
rows: Array<GridRow>, offset: number, total: number, handle: Handle,
/**
 * Of all the rows, on any page, that are not marked as the same.
 */
counts: Array<MarkCount>,
/**
 * Why it has no rows, as for a stale stream.
 */
note: string | null, timeline: Timeline | null,
/**
 * Why it has none, though its columns are named as a dimension's are.
 */
timeline_note: string | null, };

export type GridColumn = { name: string, type_name: string, is_number: boolean,
/**
 * What a CSV file that replaces the table would be read as. With none, the file decides.
 */
cell_type: CellType | null, validity: Validity | null, };

/**
 * Asks for all of a grid as CSV. The reply is empty if the engine has forgotten that grid.
 */
export type GridCsv = { handle: Handle, };

export type GridKind = "result" | "table" | "view" | "stream" | "started-task" | "suspended-task" | "goal";

/**
 * Asks for another page of a grid. The reply is empty if the engine has forgotten that grid.
 */
export type GridPage = { handle: Handle, offset: number, };

export type GridRow = { mark: Mark, cells: Array<string | null>, differences: Array<CellDifference>,
/**
 * When this version holds, in a grid with a timeline.
 */
period: Period | null, };

/**
 * One file of a class. Every file gives at least one, even if it can't be read.
 */
export type HandIn = {
/**
 * A zip counts as a folder: `class.zip/ada.json`.
 */
path: string, content: HandedIn, };

export type HandedIn = { "export": { name: string | null, exported_at: number | null, entries: { [key in string]: string }, } } | { "text": string } | { "unreadable": string } | { "other": string };

/**
 * The name under which the engine keeps all the rows of a grid, of which a reply holds only the
 * first page. The same request gives the same handles, so an engine that has forgotten one, or was
 * restarted, is simply asked again.
 */
export type Handle = { ticket: number,
/**
 * Which of the request's grids it is.
 */
position: number, };

/**
 * What a review does not assume of a source unless it is asked to.
 */
export type HarderSources = {
/**
 * An extract may have several rows for one key.
 */
duplicates: boolean,
/**
 * The load may run again on the same day, with other values.
 */
twice_a_day: boolean,
/**
 * A row may be older than one that was already loaded.
 */
late_rows: boolean,
/**
 * The connection may be lost after any statement.
 */
lost_connection: boolean, };

export type Judgement = { verdict: Verdict,
/**
 * How many were run.
 */
histories: number, diagnosis: Diagnosis | null, message: string,
/**
 * Why the answer did not run.
 */
error: ErrorReport | null,
/**
 * What in the answer's text is behind a failure, and where. It has no kind.
 */
hint: ErrorReport | null,
/**
 * What Run would warn of.
 */
warnings: Array<string>, checklist: Array<CheckedRule>, counterexample: Counterexample | null, };

export type Lane = { label: string, bars: Array<Bar>, };

/**
 * A language of the interface and the grader. A lesson's text may be in any other too.
 */
export type Language = "en" | "fr" | "pt" | "ru";

/**
 * A language, perhaps with a script and a region, as HTML names it: `de`, `pt-BR`, `zh-Hant`.
 */
export type LanguageTag = string;

export type Learner = {
/**
 * No two are the same.
 */
name: string, files: Array<string>,
/**
 * When the latest of them was exported, in milliseconds since 1970, by the learner's clock.
 */
exported_at: number | null,
/**
 * One for each column.
 */
cells: Array<GradeCell>,
/**
 * Each column is worth 1.
 */
total: Points,
/**
 * How many answers and files have no score, through no known fault of the learner's. They are
 * not in the total, so this is to be said beside it.
 */
to_look_at: number, };

export type LessonKind = "load" | "pipeline" | "change" | "script" | "query";

export type LessonProblem = { kind: ProblemKind,
/**
 * Its path inside the lesson's folder.
 */
file: string,
/**
 * Counted from 1.
 */
line: number, message: string,
/**
 * The one that it was found in, if anything was run.
 */
dialect: Dialect | null,
/**
 * For a solution that fails, what its check found.
 */
judgement: Judgement | null, };

/**
 * Asks for the fragment of a link that carries the lesson.
 */
export type LinkLesson = { bundle: Bundle, hides_solution: boolean, };

/**
 * Asks for the tables and views of the attached workspace, by their names as a query writes them.
 */
export type ListTables = Record<symbol, never>;

/**
 * How far a history has got.
 */
export type LoadDays = { delivered: number, total: number, };

export type LoadDesign = { source: string, dimension: string,
/**
 * Columns of the dimension, in its order. Each has the use [`ColumnUse::Key`].
 */
key: Array<string>,
/**
 * Of a Type 4 pair, the table with one row for each key. The dimension is the history table.
 */
current_table: string | null,
/**
 * Every column of the dimension, in its order.
 */
columns: Array<DesignedColumn>,
/**
 * Every column of `current_table`, in its order.
 */
current_columns: Array<DesignedColumn>,
/**
 * Whether the history table of a Type 4 pair holds only the versions that have ended.
 */
superseded_only: boolean, ends: Ends,
/**
 * How many microseconds before the next start an inclusive end is, if not a day or a second.
 */
end_step: number | null,
/**
 * The end of a current version, if it is not NULL.
 */
open_end: string | null,
/**
 * The start of a key's first version, if it is a fixed date.
 */
first_start: string | null,
/**
 * Whether versions start and end on whole days, even in columns that could hold a time.
 */
whole_days: boolean, missing: Missing,
/**
 * The source's column that says when a row last changed.
 */
stamp: string | null,
/**
 * Whether versions start at the stamp, and not at the load.
 */
dated_by_source: boolean,
/**
 * The source's column that says that a row was deleted.
 */
deleted: string | null,
/**
 * Columns of the source that a review gives one value and never changes, because the load
 * filters on them or makes something of them that the model can't follow.
 */
fixed: Array<FixedColumn>, tries: HarderSources, };

export type MadeLesson = {
/**
 * It verifies as it is. There is one if the review's verdict is a pass, and only then.
 */
bundle: Bundle | null,
/**
 * The design, or else why there is no exercise: an error, a question or findings.
 */
review: Reviewed,
/**
 * What the teacher should know of the exercise, such as the mutants that pass.
 */
notes: Array<string>, };

/**
 * Asks for the gradebook as far as the grades so far fill it.
 */
export type MakeGradebook = { hand_ins: Array<HandIn>,
/**
 * The ids of all the lessons of the course, in its order.
 */
course: Array<string>,
/**
 * Those of them that are at hand. [`Gradebook::missing_lessons`] names any more that it needs.
 */
lessons: Array<Bundle>,
/**
 * The lessons that were set, which get a column each. With none, each lesson that someone has
 * attempted gets one.
 */
set: Array<string>,
/**
 * Whether to grade a draft that was written for another exercise with the same id.
 */
any_edition: boolean,
/**
 * Of the SQL files. With none, each gets the best of the dialects that its exercise offers.
 */
dialect: Dialect | null,
/**
 * By [`AnswerToGrade::key`].
 */
grades: { [key in string]: Grade }, };

/**
 * Asks for an exercise in the request's dialect, with its text in the request's language. A
 * solution that only reads makes a query exercise, and any other a load.
 */
export type MakeLesson = {
/**
 * The name of its folder.
 */
id: string,
/**
 * The tables, the solution as its `load`, and what the teacher has settled of the design.
 */
review: Review, };

/**
 * The first three compare a table with what it was. The next three compare the two sides of a
 * counterexample.
 */
export type Mark = "inserted" | "changed" | "deleted" | "missing" | "extra" | "differs" | "same";

export type MarkCount = { mark: Mark, count: number, };

/**
 * What it means when a key leaves the source.
 */
export type Missing = "keep" | "close" | "flag" | "marker";

/**
 * The SQL of one of a dbt project's models, snapshots, seeds or tests.
 */
export type NodeSql = { node: string, sql: string, };

/**
 * Asks for the attached files to be read, and for any zip among them to be opened.
 */
export type OpenHandIns = {
/**
 * Of each attached file, with the folders that it came in.
 */
paths: Array<string>, };

/**
 * Asks for the lessons in what an author was given.
 */
export type OpenLessons = { "files": Array<string> } | { "link": string };

export type OpenedLessons = {
/**
 * At least one, in the order of their course. They have not been read, and may be broken.
 */
lessons: Array<Bundle>,
/**
 * What was left out, or changed.
 */
notes: Array<string>, };

export type Outline = {
/**
 * `exercise.toml` after the edits, with its comments and its layout.
 */
exercise_file: string,
/**
 * There is none for a quiz, or if there is a mistake in the tables or the rules. A wrong cell
 * or date does not stand in its way, so that the form which made the mistake can mend it.
 */
exercise: ExerciseOutline | null,
/**
 * The first mistake in the files. Unless it is in an image, there is no page and no rules.
 */
problem: FileProblem | null, page: Page | null,
/**
 * What a check holds an answer to, as HTML.
 */
rules: string, };

/**
 * Makes the edits, and reads the lesson. It carries its own bundle, since a lesson that is being
 * written often can't be read.
 */
export type OutlineLesson = { bundle: Bundle, edits: Array<ExerciseEdit>,
/**
 * The path of the text to make a page of, such as `en.md`.
 */
text: string | null, };

/**
 * Asks for lessons as a zip, which comes beside the reply.
 */
export type PackLessons = { lessons: Array<Bundle>,
/**
 * The name of the course. It may be empty.
 */
title: string, form: ZipForm, hides_solutions: boolean,
/**
 * The path of each attached file in the site. A folder needs none.
 */
site_paths: Array<string>, };

export type Packed = {
/**
 * The name for a zip, or the fragment of a link.
 */
text: string,
/**
 * What the author should know of it.
 */
notes: Array<string>, };

/**
 * A lesson in one language. Its parts are HTML that holds nothing of the author's own markup.
 */
export type Page = { id: string,
/**
 * Tells it from another lesson with that id. The first release wrote none.
 */
edition: string, language: LanguageTag,
/**
 * All that the lesson has a text in.
 */
languages: Array<LanguageTag>, title: string, lesson: string, statement: string, hints: Array<string>, discussion: string,
/**
 * A quiz has questions, and an exercise has a task.
 */
questions: Array<Question>, task: Task | null, };

/**
 * From one stop of a timeline up to, but excluding, another. With no end, it goes past the last.
 */
export type Period = { from: number, until: number, };

export type PeriodDefect = "gap" | "overlap" | "two-current" | "backward" | "flag-disagrees" | "repeated";

/**
 * In hundredths of an exercise. It is shown as `0.85`.
 */
export type Points = number;

/**
 * Lines and columns count characters from 1. A line ends in LF, CRLF or CR, and a leading
 * byte-order mark takes no column.
 */
export type Position = { line: number, column: number, };

export type Preview = {
/**
 * What each attached file was read as.
 */
encodings: Array<string>, separator: string, columns: Array<PreviewColumn>,
/**
 * The columns that are shown as text only because they have no values.
 */
untyped: Array<string>,
/**
 * The first rows of the first file.
 */
grid: Grid, };

export type PreviewColumn = { name: string, cell_type: CellType, };

/**
 * Asks how the attached CSV files would be read.
 */
export type PreviewCsv = { settings: CsvSettings,
/**
 * One for each attached file, in place of the encoding in the settings. One that is not set is
 * told from that file.
 */
encodings: Array<string | null>,
/**
 * The types of the table that they would replace, by column. These are kept where the values
 * allow.
 */
replaced_types: { [key in string]: CellType }, };

export type ProblemKind = "unreadable" | "solution" | "starter" | "wrong-answer" | "text" | "survivor" | "not-equivalent";

/**
 * Asks for a course as the files of a site.
 */
export type PublishCourse = {
/**
 * All that the course's folder holds.
 */
files: { [key in string]: string }, hide_solutions?: boolean, };

export type Question = { prompt: string, choices: Array<Choice>, };

/**
 * Asks for the lesson that this address carries.
 */
export type ReadLink = string;

/**
 * Asks for the request's bundle as a page.
 */
export type RenderLesson = null;

/**
 * An answer's way through a history, of which a view shows one moment.
 */
export type Replay = {
/**
 * What happens at each, in a few words.
 */
moments: Array<string>,
/**
 * Which of them the view shows.
 */
shown: number,
/**
 * Whether the answer goes wrong. If so, it does at the last moment.
 */
fails: boolean,
/**
 * The expected rows and then the actual ones at that moment, if it is rows that are wrong.
 */
comparison: Array<Grid>, report: ReportView | null,
/**
 * The statement of the answer after which the shown moment has the connection lost.
 */
statement: Span | null,
/**
 * The SQL that the shown moment runs, if that is the exercise's own.
 */
sql: string | null, };

/**
 * The reply to each action, by the action's name.
 */
export type Replies = { WorkspaceAction: WorkspaceView, Check: Judgement, GridPage: Grid | null, GridCsv: string | null, CompareTypes: Array<ComparedType>, RunBlocks: BlocksRun, RunTextBlock: WorkspaceView, PreviewCsv: Preview, BuildDimension: BuiltDimension, RenderLesson: Page, OutlineLesson: Outline, PublishCourse: { [key in string]: string }, VerifyLesson: Verification, PackLessons: Packed, LinkLesson: Packed, ReadLink: Bundle, OpenLessons: OpenedLessons, Review: Reviewed, ReviewStep: ReviewRun, MakeLesson: MadeLesson, Audit: Audited, ListTables: Array<string>, OpenHandIns: Array<HandIn>, MakeGradebook: Gradebook, GradeAnswer: Grade, };

/**
 * The figures of an exercise's report.
 */
export type ReportView = { title: string,
/**
 * One grid, or two that are marked where they differ.
 */
sides: Array<Grid>, };

/**
 * The kinds of error that the page, the npm package and the command tell apart.
 */
export type ReportedKind = "sql" | "unsupported" | "limit";

export type Request = { dialect: Dialect, language: Language,
/**
 * The exercise that it is about, if any.
 */
bundle?: Bundle | null, action: AnyAction,
/**
 * Names the grids of the reply: it is the `ticket` of each one's handle.
 */
ticket?: number, };

/**
 * What an engine gives for a request.
 */
export type Response = { "kind": "answered",
/**
 * The JSON of `{ "Ok": reply }` or `{ "Err": error report }`. It is text because the
 * worker hands it on unread.
 */
reply: string,
/**
 * The new workspace, if the request made one.
 */
workspace: string | null, } | { "kind": "needs-whole-engine" };

export type Review = {
/**
 * Runs once.
 */
tables: string,
/**
 * Runs on each load day.
 */
load: string,
/**
 * What the user has settled. Experiment fills in the rest: an empty name, an empty key, and
 * each column that is not listed.
 */
design: LoadDesign | null,
/**
 * Those that `design` settles. Without this list, it settles them all once it lists a column.
 */
conventions?: Array<Convention> | null,
/**
 * The same as the text of a file. It is read only if there is no `design`.
 */
design_file?: string | null,
/**
 * Tried as well as those of the design.
 */
tries: HarderSources, };

export type ReviewRun = {
/**
 * A label for each run of the history.
 */
runs: Array<string>,
/**
 * Its steps are those of the whole run, and its error is the one that the run raised.
 */
view: WorkspaceView, };

/**
 * Asks for the tables at one point of a finding's history. It needs no workspace.
 */
export type ReviewStep = {
/**
 * With the design that the finding was made under.
 */
review: Review,
/**
 * As the finding's counterexample gave it.
 */
history: string,
/**
 * Which run of the load, counted from 1. A rerun counts as one.
 */
run: number,
/**
 * Shows what this statement of it did, counted from 0. Without one, what the whole run did.
 */
step: number | null, };

export type ReviewVerdict = "pass" | "unclear" | "unsupported" | "error" | "fail";

export type Reviewed = { verdict: ReviewVerdict,
/**
 * The verdict as a sentence.
 */
message: string,
/**
 * How many were run.
 */
histories: number,
/**
 * Why a script did not run. Its `file` is `tables`, `load` or `design`.
 */
error: ErrorReport | null,
/**
 * For [`ReviewVerdict::Unclear`].
 */
question: DesignQuestion | null,
/**
 * As far as it is known.
 */
design: LoadDesign | null,
/**
 * The same in plain words, a sentence for each column and convention.
 */
description: Array<DesignSentence>,
/**
 * The same as a file for `--design`.
 */
design_file: string | null,
/**
 * The user's tables, from which a form offers its choices.
 */
tables: Array<TableNames>,
/**
 * Worst first.
 */
findings: Array<Finding>,
/**
 * What was taken for granted, and so not tried.
 */
assumptions: Array<string>, };

/**
 * A query's whole result, as the npm package gives it. Cells are text, which keeps every digit of
 * a decimal or a hash.
 */
export type Rows = { columns: Array<string>, rows: Array<Array<string | null>>, };

/**
 * A rule is untried if it can't be judged until another mistake is mended.
 */
export type RuleState = "holds" | "broken" | "untried";

/**
 * A rule that is on or off. Its name is that of its key, or of its word in `may_have`.
 */
export type RuleSwitch = "reruns" | "atomic" | "ordered" | "absences" | "duplicates" | "twice-a-day" | "late" | "case-sensitive" | "fractions" | "long-text" | "padded-text" | "large-numbers" | "far-dates" | "unordered-keys";

/**
 * Runs the blocks in an empty warehouse, and shows what the last one did.
 */
export type RunBlocks = { blocks: Array<SqlBlock>,
/**
 * The time at which the first starts.
 */
now: string, };

/**
 * Runs a block of a lesson's text on a copy of the tables that the lesson opens with, or with no
 * bundle on none. The reply has only the tables that changed, and its `log` has what the reader
 * must know of the run.
 */
export type RunTextBlock = { sql: string,
/**
 * The one that its fence names. With none, it is the request's.
 */
dialect: Dialect | null, is_meant_to_fail: boolean, };

/**
 * From `start` up to, but excluding, `end`. The default span is "nowhere".
 */
export type Span = { start: Position, end: Position, };

export type SqlBlock = { sql: string,
/**
 * Whether it runs a day after the block before it. With none, only for a started task's sake.
 */
is_next_day: boolean | null, };

export type Standing = "not-attempted" | "waiting" | "pass" | "fail" | "error" | "unsupported" | "ungraded";

/**
 * One top-level statement of a script that was run.
 */
export type Step = { span: Span,
/**
 * Its first word, such as `MERGE`.
 */
word: string,
/**
 * How many rows it gave, or else changed.
 */
rows: number, };

export type TableNames = { name: string, columns: Array<string>, };

export type Task = { kind: LessonKind, dialects: Array<Dialect>, starters: { [key in Dialect]?: Answer },
/**
 * Those of the starters in all the lesson's languages, if their comments are translated.
 */
starter_prints: Array<string>,
/**
 * Empty if the lesson hides its solution.
 */
solutions: { [key in Dialect]?: Answer },
/**
 * The files of a dbt project that the learner is given and can't edit.
 */
project: { [key in string]: string },
/**
 * The dbt command line. An exercise in SQL has none.
 */
command: string | null, bundle: Bundle, };

/**
 * Time is drawn as equal steps between the moments when something changes, so that a one-day
 * version can be seen.
 */
export type Timeline = {
/**
 * The label of each of those moments.
 */
stops: Array<string>,
/**
 * Which of the stops the clock is at.
 */
today: number, lanes: Array<Lane>,
/**
 * How many keys there was no room for.
 */
hidden_lanes: number,
/**
 * How many of those have a fault.
 */
hidden_faulty_lanes: number, };

/**
 * A solution with one small change, and what the check made of it.
 */
export type TriedMutant = {
/**
 * As `[equivalent]` lists it. Several mutants may have the same.
 */
name: string, file: string, line: number, dialect: Dialect, survived: boolean,
/**
 * The reason, if the lesson lists it as right too.
 */
equivalent: string | null, };

/**
 * How a column says when a version holds. The page keeps such columns in view.
 */
export type Validity = "from" | "to" | "flag";

/**
 * From best to worst.
 */
export type Verdict = "pass" | "unsupported" | "error" | "fail";

export type Verification = {
/**
 * Empty if the lesson is sound.
 */
problems: Array<LessonProblem>,
/**
 * There are none while a solution fails.
 */
mutants: Array<TriedMutant>, };

/**
 * Asks for all that is wrong with a lesson. It has a bundle of its own, so that a lesson that
 * can't be read is a problem in the reply, and no error.
 */
export type VerifyLesson = { bundle: Bundle,
/**
 * The mutants take far longer than the rest.
 */
with_mutants: boolean, };

/**
 * Why the engine's worker gave no response. Each of these ends the worker, and the next request
 * starts another.
 */
export type WorkerFailure = { "kind": "unreachable" } | { "kind": "blocked" } | { "kind": "stopped" } | { "kind": "file-unreadable" } | { "kind": "panicked", detail: string, } | { "kind": "crashed" };

/**
 * Each is done to the attached workspace, or with none to an empty one.
 *
 * `now` is the time on the learner's clock, such as `2026-03-15 09:00:00`.
 */
export type WorkspaceAction = { "Open": Record<symbol, never> } | { "Show": { now: string, } } | { "Deliver": { day: number, now: string, } } | { "Run": { answer: Answer,
/**
 * The command line, for a dbt project.
 */
command: string | null, now: string,
/**
 * Shows only what this statement did, counted from 0, and makes no new workspace.
 */
step: number | null, } } | { "Replay": {
/**
 * As a counterexample gave it.
 */
history: string, answer: Answer,
/**
 * Counted from 0. With none it is the last, which is where a wrong answer goes wrong.
 */
moment: number | null,
/**
 * As for a run.
 */
step: number | null, } } | { "Wait": { now: string, hours: number, } } | { "SetClock": { now: string, } } | { "Load": { settings: CsvSettings,
/**
 * As for a preview.
 */
encodings: Array<string | null>,
/**
 * Which of the files, counted from 0.
 */
attachment: number, table: string, now: string, } };

/**
 * The tables as the learner sees them, with what the action printed.
 */
export type WorkspaceView = {
/**
 * The time at which the next run on these tables would start.
 */
now: string,
/**
 * Whether the script that was run looked at the clock.
 */
has_read_clock: boolean,
/**
 * Given only by the actions that change it.
 */
days: LoadDays | null, tables: Array<Grid>,
/**
 * In an exercise, one for each table that is judged, or one for its query.
 */
goals: Array<GoalView>, report: ReportView | null, steps: Array<Step>, results: Array<Grid>, notices: Array<string>,
/**
 * The lines that dbt printed.
 */
log: Array<string>,
/**
 * The SQL that dbt issued.
 */
sql: Array<NodeSql>,
/**
 * An error after which some changes were kept, as when one of dbt's nodes fails.
 */
error: ErrorReport | null,
/**
 * Given only by the action of that name.
 */
replay: Replay | null, };

export type ZipForm = "folder" | "site" | "scorm";
