# The grader. A diagnosis says what happened, what would now be wrong, and where to look, but not the solution.
# Where to look is one closing question, which is left off when a hint has found the place.
# $who is like "Marc (customer_id 1)" or "sku 'A1', market 'FR'". $old, $new, $expected and $actual are SQL literals.

passed = Right on all { $histories } histories.
error-on-some = Your SQL raises an error on this history: { $error }
with-large-keys-note = { $finding } In this history the check has moved identity columns and sequences on by about a billion, as after years of loads.
answer-is-project = The answer to this exercise is a folder of dbt files, not a script.
answer-is-script = The answer to this exercise is one SQL script.
dialect-not-offered = This exercise is not offered in { $dialect }.
cannot-deliver = The next day's rows can't be put in { $table }, because it was dropped or its columns were changed.
trigger-changed-source = After the day's changes, { $table } does not hold what was written to it. A trigger has cancelled or altered a change. It must let each one through as it is, as an AFTER trigger does.

heading-past = { $table } on { $date }, already loaded
heading-load = { $table } on { $date }
heading-source = The source on { $date }
heading-expected = Expected
heading-actual = Yours

rule-new = A new key is added, with the right values
rule-unchanged = What has not changed stays as it is
rule-changes = A change in each column is handled
rule-nulls = NULL counts as a value of its own
rule-exact = Values are kept exactly, and the smallest difference counts
rule-again = A second and a third change are handled
rule-several = Each key is handled on its own, however many there are
rule-missing = A key missing from the extract is left alone
rule-deletes = Deletes and returns are handled
rule-duplicates = Several rows for one key are handled
rule-late = A late change finds its place
rule-dates = Any date and time of day works
rule-rerun = A second run changes nothing
rule-source = The tables that you read are left alone
rule-atomic = A crash leaves all of the change or none
rule-mixed = Random histories that mix all of this
rule-variations = The result is right, on other data too
rule-keys = Surrogate keys are unique, never change, and may be any numbers
rule-rest = The other tables and objects are as the task asks
untried-rule = { $rule } (not yet tried)

shape-no-table = There is no table { $table } after your SQL has run.
shape-elsewhere = There is no table { $table } after your SQL has run. There is one in another schema: { $other }.
shape-no-column = { $table } has no column { $column } after your SQL has run.
shape-type = { $column } in { $table } is { $found } after your SQL has run. It needs a type such as { $expected }.
shape-extra-column = { $table } has gained a column { $column }. It must keep the columns that it is meant to have, and no others.
diagnosis-wrong-table = { $shape }

the-change = On { $date }, the { $column } of { $who } went from { $old } to { $new }
which-version = { $versions ->
        [1] {""}
       *[other] , in version { $version } of { $versions },
    }
the-cell = On { $date }, { $cell } of { $who }{ which-version } is { $actual } where it should be { $expected }.
stale-reports = { $kind ->
        [history] Reports that read the history in { $table } would not show the change.
       *[dimension] Reports would go on showing the old value.
    }

diagnosis-change-missed = { the-change }, and { $table } does not show it. { stale-reports }
diagnosis-column-not-tracked = { the-change }, and your load did not notice, although it notices changes in another column. { stale-reports } Is { $column } among those that you compare, source against dimension?
diagnosis-needs-all-columns = { the-change }, and your load did not notice. It does when all the columns change together. { stale-reports } How are your comparisons combined?
diagnosis-missed-null-change = { the-change }, and your load missed it. { stale-reports } What does a comparison give when one side is NULL?
diagnosis-null-hides-change = { the-change }, and your load missed it because { $null } is NULL. { stale-reports } What does a NULL do to the expression that it is part of?
diagnosis-missed-empty-text = { the-change }, and your load missed it. Empty text is a value, and not the same as NULL. Does something in your load turn one into the other?
diagnosis-missed-placeholder = { the-change }, and your load missed it. { stale-reports } What happens when the value that stands in for NULL turns up in the data?
diagnosis-missed-case-change = { the-change }, and your load missed it. Letter case counts here, so the correction would never reach a report. Does your comparison fold case?
diagnosis-missed-long-value = { the-change }, and your load missed it. The two differ only near one end. Does a cast or a function cut the text before you compare it?
diagnosis-missed-small-change = { the-change }, and your load took the two for the same. { stale-reports } Do you compare the values themselves, or something made from them?
diagnosis-missed-shifted-text = On { $date }, { $who } went from { $was } to { $is }, and your load missed it. { stale-reports } With each row's values run together, do the two rows still differ?
diagnosis-missed-return = { the-change }, a value that it has had before, and your load missed it. The current row is now wrong. Which versions do you compare the source with?
diagnosis-only-some-changes = { the-change }, and your load missed it. It handles the same change when no other key is there. Does it work on every row, each by its own key?
diagnosis-twin-skipped = On { $date }, your load skipped { $who }, whose values are the same as another key's. Reports would lack that row or its change. Do you match rows by their key?
diagnosis-new-customer-forgotten = { $who } first appears on { $date }, and your load did not add it to { $table }. Its facts would find no row to join. What happens to a source row with no match?
diagnosis-unknown-row = On { $date }, { $table } has a row for { $who }, which should have none. Did you insert it, or was it there before?
diagnosis-other-row-changed = Your change also hit { $who }, which the task does not mention. Is every statement limited to the right key?
diagnosis-missing-customer-deleted = { $who } is not in the extract of { $date }, and your load removed it from { $table }. Its old facts would lose their row. A missing key must stay as it is.
diagnosis-missing-customer-closed = { $who } is not in the extract of { $date }, and your load closed its current version. Here a missing key must stay as it is, or reports on today would drop it.
diagnosis-missing-customer-changed = { $who } is not in the extract of { $date }, and your load changed its rows. A missing key must stay as it is. What do your statements do when they find no source row?
diagnosis-delete-missed = { $who } is gone from the source on { $date }, and { $table } still shows it as current. Reports on today would count it.
diagnosis-return-missed = { $who } is back in the source on { $date }, and has no current version. Reports on today would drop it. How do you treat a key whose versions are all closed?
diagnosis-duplicates-not-resolved = The load of { $date } brings several rows for { $who }, and { $table } ends with { $got } for it instead of { $wanted }. Joins would multiply its facts. Which of those rows count?
diagnosis-wrong-duplicate-kept = { the-cell } The load brings several rows for this key. Which one is the latest?
diagnosis-change-between-loads-lost = { $who } changed more than once before the load of { $date }, and { $table } has { $got } of the { $wanted } versions. A report on the time in between would be wrong.
diagnosis-late-change-missed = The load of { $date } brings a change of { $who } that is older than one already loaded, and your load dropped it. Reports on that period stay wrong.
diagnosis-late-change-misplaced = The load of { $date } brings a change of { $who } that is older than one already loaded, and it did not end up where its date puts it. The last row to arrive is not always the newest.
diagnosis-duplicate-version = On { $date }, { $table } got the same row for { $who } more than once. Every join would count its facts twice. Can your join match more than one row, or can two steps insert it?
diagnosis-duplicate-row = After { $date }, { $table } has { $got } rows for { $who }. It should have one row for each key, and every join would now multiply its facts.
diagnosis-row-lost = After { $date }, { $table } has no row for { $who }. Its facts would find nothing to join.
diagnosis-two-current-rows = After { $date }, { $who } has { $open } current rows ({ $current }). Reports on today would count it twice. Do you close a version in every case in which you open one?
diagnosis-no-current-row = After { $date }, { $who } has no current row ({ $current }): a version was closed and none was opened. Reports on today would drop it. What can the step that inserts see, and what does it let through?
diagnosis-flag-disagrees = After { $date }, { $flag } disagrees with { $end } in a row of { $who }. A report by the flag and a report by the dates would differ. Do you set both?
diagnosis-flag-still-disagrees = { $flag } disagrees with { $end } in a row of { $who }, as it did before your SQL ran. Does your update reach that row?
diagnosis-history-lost = After { $date }, { $table } has only { $got } of the { $wanted } rows of { $who }. A version is lost, so reports on the past would change.
diagnosis-history-rewritten = { the-cell } That version's past was already settled, so yesterday's reports would now come out differently. Which rows and columns does your update reach?
diagnosis-extra-version = After { $date }, { $table } has { $got } rows for { $who } where it should have { $wanted }. The history shows a change that never happened.
diagnosis-needless-version = Nothing changed for { $who } on { $date }, and your load made a new version. The table would grow with every load, and counts of changes would be wrong. Do you compare before you write?
diagnosis-null-seen-as-change = Nothing changed for { $who } on { $date }, and your load made a new version. Its { $column } is NULL on both days. Does your comparison find NULL equal to NULL?
diagnosis-compared-with-old-version = Nothing changed for { $who } on { $date }, and your load made a new version. It has an older version with other values. Which version do you compare the source with?
diagnosis-untracked-column-versioned = { the-change }, and your load made a new version. A change in that column alone should make no version, and counts of changes would be too high.
diagnosis-open-end-convention = { the-cell } That is how { $table } marks a version that is still open, and reports rely on it.
diagnosis-end-date-convention = { the-cell } There are two conventions: a version ends on the day when the next starts, or on the day before. This row follows one, and { $table } is meant to follow the other. With the two mixed, a day is lost or counted twice.
diagnosis-fixed-date = { the-cell } Your load writes that same date on any day. Where should the date come from?
diagnosis-backdated-start = { the-cell } Some warehouses start a first version in the distant past, but here reports would then show the key before it existed.
diagnosis-wrong-start-date = { the-cell } A report as of the time between the two would pick the wrong version.
diagnosis-wrong-end-date = { the-cell } That leaves a gap or an overlap, where a report finds no version or two.
diagnosis-wrong-change-date = { the-cell } A report of recent changes would be wrong.
diagnosis-needless-change-date = { the-cell } No column that sets this date has changed, so a report of recent changes would list it wrongly.
diagnosis-original-overwritten = { the-cell } A Type 0 column keeps its first value, even NULL. Reports by that first value would now shift.
diagnosis-previous-on-new-customer = { the-cell } This key is new, so nothing has changed for it yet.
diagnosis-previous-lost = { the-cell } The column that it follows did not change, so its previous value had to stay. A before-and-after report has now lost it.
diagnosis-previous-not-kept = { the-cell } It should hold the value that has just been replaced, or a before-and-after report is wrong. Which side do you copy it from, and when?
diagnosis-old-value-carried = { the-cell } The new version has kept the old value, and reports would show it as current. Where does the new row take this column from?
diagnosis-stale-current-value = { the-cell } That column holds the latest value on every version, or an as-is report splits one key in two. Which versions do you update?
diagnosis-value-not-overwritten = { the-cell } The old value was not overwritten. { stale-reports }
diagnosis-null-and-empty-confused = { the-cell } Empty text is a value, and NULL is the lack of one. A count of missing values would now be wrong.
diagnosis-wrong-value = { the-cell } Check which value goes into which column.
diagnosis-rerun-changes-data = Your load is right on { $date }, but a second run with the same data changes { $table } again. A retried job would corrupt the history. Does every statement decide from a real difference between source and dimension?
diagnosis-source-changed = Your SQL changed { $table } on { $date }. It is only to be read: other jobs, and a second run, need it as it was.
diagnosis-not-atomic = If the connection is lost after the statement on line { $line }, { $table } is left half changed, and every reader sees it so. What makes several statements count as one?
diagnosis-open-transaction = Your script ends with a transaction still open. The connection then closes, and everything since BEGIN is rolled back.
diagnosis-surrogate-key-changed = The row whose { $column } was { $old } now has another. Facts that hold the old key would point at nothing, or at the wrong row.
diagnosis-not-built = After your answer, "{ $sql }" fails: { $error }

subject-query = Your query
subject-table = { $table }
the-counts = { $subject } gives { $got ->
        [one] 1 row
       *[other] { $got } rows
    } instead of { $wanted }.
diagnosis-authored = { $text }
diagnosis-depends-on-order = { $subject } comes out right or wrong depending on the order of the rows, which no warehouse promises. Can one row match several, or can two rows tie?
with-bulk-note = { $diagnosis } A day's changes reach { $table } as one DELETE, one UPDATE and one INSERT. Each may touch several rows, and the UPDATE may save a row as it was.
diagnosis-no-result = Your script gives no rows to check. End it with a query.
diagnosis-wrong-columns = Your query gives the columns { $found }. The task asks for { $expected }.
diagnosis-wrong-order = { $subject } gives the right rows in another order than the task asks for.
diagnosis-fits-only-the-example = { $subject } is right on the example, and gives the same rows whatever the tables hold. It must read them.
diagnosis-boundary-day = { $subject } is wrong here only because a version starts or ends within a day of the date that it looks at. Totals would be off around every change. Which side of a boundary counts, and at what time of day?
diagnosis-rows-dropped = { the-counts } It lacks { $expected }, so a report on it would be incomplete. Which condition or join keeps that row out?
diagnosis-rows-doubled = { the-counts } { $actual } is one too many for its key, so it would be counted twice. At which step can one row become two?
diagnosis-extra-rows = { the-counts } { $actual } should not be there. Which condition should keep it out?
diagnosis-wrong-values = { $subject } gives { $actual } where it should give { $expected }. The difference is in { $columns }. Which rows is that worked out from, and how?
diagnosis-row-not-written = { $subject } lacks the row { $expected }. Which statement should write it, and does that reach this case?
diagnosis-row-not-due = { $subject } has a row too many: { $actual }. Which statement writes it, and should it in this case?
diagnosis-row-written-wrong = { $subject } has { $actual } where it should have { $expected }. The difference is in { $columns }. Which statement writes there, and which rows does it reach?
diagnosis-missed-in-part = { the-change }. Your load wrote that, but left { $actual } in { $cell }{ which-version } where { $expected } should be. It gets this right for ordinary values. What do your comparisons and expressions do with the values here?
diagnosis-new-customer-sometimes = { $who } first appears on { $date }, and your load did not add it to { $table }, although it adds new keys in simpler cases. Its facts would find no row to join. What else is in this history, and how does it reach your condition?
diagnosis-end-time-convention = { the-cell } There are two conventions: a version ends at the moment when the next starts, or just before. This row follows one, and { $table } is meant to follow the other. With the two mixed, an instant is lost or counted twice.

diagnosis-clock-read-twice = On { $date }, a version of { $who } ends { $milliseconds } ms before the next one starts. A fact in that gap would find no version. Time passes between two statements: read the clock once, and use that value for both.
diagnosis-clock-overlap = On { $date }, a version of { $who } ends { $milliseconds } ms after the next one starts. A fact in that overlap would be counted twice. Time passes between two statements: read the clock once, and use that value for both.
diagnosis-clock-has-moved = { $subject } would be right on { $date } only if time stood still. Each statement reads a later time, so it does not find the one that an earlier statement wrote. Read the clock once, and use that value throughout.
diagnosis-hash-collision = { $subject } goes wrong when { $old } and { $new } meet, because your hash, as you use it, is the same for both. A real change would be missed for good. How many different values can a hash that short have?
diagnosis-symbol-in-text = { $subject } goes wrong on the text { $text }, and not on plain words. Its symbols are ordinary characters. Do you use a value as a pattern, as LIKE does, or take characters out of it?
diagnosis-relies-on-key-order = { $subject } is right only while surrogate keys rise with time. Here an older version has the higher key, as after a reload or a late change. Which columns say when a version held?
diagnosis-fraction-lost = { $subject } is right with whole seconds, and wrong with a time such as { $time }. Does a cast or a function cut or round a time, or does a range end at a whole second?
diagnosis-far-date = { $subject } is right with nearer dates, and wrong with { $time }. Does a fixed date stand in for “no end” or “no start”? Test for the open end itself, and no date can lie beyond it.
diagnosis-text-cut = { the-cell } A part of the text is lost, so it no longer matches the source. Does a cast, a short variable or a function cut or trim it?
diagnosis-latest-duplicate-missed = { the-change }, and your load missed it. The load brings several rows for this key. Which one is the latest?

diagnosis-key-column-ignored = { $subject } goes wrong on { $date } when { $first } and { $second } are both there, and is right when no two keys share a part. These two differ only in { $columns }, and one is taken for the other. Does every join, subquery and PARTITION BY use the whole key?
diagnosis-keys-run-together = { $subject } goes wrong on { $date } when { $first } and { $second } are both there, and is right with other keys. With their parts run together, both read { $text }. Do you match by each column of the key, or by something made from them?
diagnosis-keys-confused = { $subject } goes wrong on { $date } when { $first } and { $second } are both there, and is right with keys that are less alike. Do you match the keys exactly as they are, with no cast, pattern or function?
diagnosis-key-mishandled = { $subject } goes wrong on { $date } with { $first }, and is right with a plainer key. Does a cast, a variable or a function change the key on its way?
diagnosis-compared-before-cleaning = On { $date }, your load made a needless version of { $who }. The source's { $source } is { $raw }, which { $table } rightly has as { $stored }. Do you compare the value as it arrives, or as you store it?
diagnosis-flag-wrong = { the-cell } A report on today would pick the wrong rows.
diagnosis-flag-unknown = After { $date }, { $flag } is { $written } in a row of { $who }. It must be exactly { $yes } or { $no }, or a report that tests for those may miss the row.
diagnosis-new-row-not-current = After { $date }, { $who } has a new row, but no current one ({ $current }). Reports on today would drop it. What does your insert write there, and does a later statement close the new row too?
diagnosis-overwritten-in-place = { the-change }, and { $table } now has the new value in place of the old one. A change in that column should make a new version. Without the old one, reports on the past would change.
diagnosis-row-not-deleted = { $who } is gone from the source on { $date }, and { $table } still has its row. Reports would count it.
diagnosis-ignored-column-changed = { the-cell } A change in that column is meant to be ignored until a new version is made. Which of your updates sets it?
with-rerun-cell = { $diagnosis } Here the second run changed { $cell } of { $who }{ which-version } from { $expected } to { $actual }.
with-rerun-rows = { $diagnosis } Here the second run took the rows of { $who } from { $wanted } to { $got }.
diagnosis-surrogate-key-not-unique = Two rows have { $value } in { $column }. A fact could not tell which of them it points at. Does each new row get a value of its own, also when several come in one load?
diagnosis-surrogate-key-null = A row of { $who } has NULL in { $column }. No fact could point at it.
diagnosis-missed-return-in-place = { the-change }, a value that it has had before, and your load missed it. { stale-reports } Do you compare the source with the present value alone?
diagnosis-null-not-written = { the-change }, and your load missed it. { stale-reports } What does a comparison give when one side is NULL, and does your update write a NULL as it is?
with-missing-keys-note = { $diagnosis } If the design has it the wrong way round, correct what it says of missing keys: the fault is then in the cases that your load treats otherwise.
with-needless-version-note = { $diagnosis } If so, is each column compared with the one that it is stored in, and does each run start with empty work tables?
diagnosis-version-not-made = On { $date }, { $who } was due a new version, and { $table } did not get one. What counts as a change here?
diagnosis-row-added-for-delete = { $who } is gone from the source on { $date }, and { $table } has { $got } rows for it instead of { $wanted }. That is more rows than this table keeps for a deletion.
diagnosis-wrong-case = { the-cell } The two differ only in their capitals, and text is stored just as it is written.
diagnosis-other-value = { the-cell } Where does that column get its value from?
diagnosis-boundary-date = { $subject } is wrong here only because a version starts or ends within a day of the date that it looks at. Totals would be off around every change. Do the days on which a version starts and ends belong to it?
diagnosis-should-stay-open = After { $date }, { $who } has no current row ({ $current }), although its latest version should be open. Reports on today would drop it. Which rows does your update reach, and what does it write there?
diagnosis-two-left-open = After { $date }, { $who } has { $open } current rows ({ $current }). Reports on today would count it twice. Which of them should have an end, and does your update give it one?
diagnosis-row-not-asked-for = { $who } first appears on { $date }, and your SQL added a row for it to { $table }. This task asks for no row for a new key.
diagnosis-version-of-passing-row = The load of { $date } brings several rows for { $who }, and its versions in { $table } number { $got } instead of { $wanted }. Counts of changes would be too high. Which of those rows count?
