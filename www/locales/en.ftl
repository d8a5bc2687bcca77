# The page. The engine's own sentences are under locales/.

## Around every view
views = Views
course = Course
compare = Compare the types
sandbox = Sandbox
review = Review a load
audit = Audit a dimension
studio = Make an exercise
to-review = Review
to-audit = Audit
language = Language
theme = Switch between light and dark
loading = Loading…
retry = Try again
offline = You are offline. The lessons are at hand in: { $languages }. In any other language, only the buttons and messages are translated until you are back online.
offline-no-copy = You are offline, and this browser has no copy of the course yet. Other lessons and languages need a connection.
not-found = There is no lesson at { $path }.
unreachable = { $path } could not be loaded. Is the connection down?
refused-by-host = { $path } could not be loaded: its host answers, but does not let this page read it. Check the address, and that the host sends the CORS header Access-Control-Allow-Origin: *.
refused-by-page = { $path } could not be loaded: this page’s Content-Security-Policy does not allow it.
not-a-lesson = { $path } is not a lesson.
engine-unreachable = The SQL engine could not be loaded. Is the connection down? Your draft is safe, so try again.
engine-blocked = This page's security policy keeps the SQL engine from starting.
engine-crashed = The SQL engine ran out of memory or failed, and has been restarted. Your draft and the tables are as they were.
engine-panicked = The SQL engine failed, and has been restarted. That is our fault, not yours. Your draft and the tables are as they were. ({ $detail })
engine-stopped = Stopped. Your draft and the tables are as they were.
rows-gone = These rows are no longer at hand. Run the script again.
file-unreadable = A file could not be read. It may have been changed or moved since you chose it, so choose it again.
dialect-unknown = “{ $name }” is not a dialect of the playground. It has: { $known }.
copy = Copy
copied = Copied.
copy-denied = This page may not use the clipboard. Select the text and copy it.

## Storage
storage-blocked = Drafts and progress are not saved here, because this page may not use the browser's storage.
storage-full = The browser's storage is full, so your latest work is not saved. Export it to keep it.
tables-unsaved = The browser's storage is full or blocked, so the sandbox's latest tables last only while this page is open. Export them to keep them.
tables-gone = These tables are no longer in the browser's storage. Look under “Earlier tables” for others, or drop all tables to start afresh.
storage-unreadable = What is saved as { $key } can't be opened, and changes to it are not saved. { $why }
stored-damaged = It is damaged, or was not written by the playground, and has been left as it is.
stored-newer = A newer release of the playground wrote it, and it has been left as it is.
link-unreadable = The answer in this link can't be opened. { $why }
kept-here = Your drafts and progress stay in this browser, and nothing is sent from here. To move them, or to hand them in to a teacher, export them to a file.
hand-in = Hand in
learner-name = Your name (to hand in)
export-text = No file was saved?
export-text-help = This is the file's text. Copy it into a file whose name ends in .json, and hand that in.
export = Export my work
import = Import a file
imported = Your work has been imported.
import-of = The file has the name “{ $name }”. Yours has not been changed.
import-refused = { $file } can't be imported. { $why }
import-conflicts = Your progress has been imported. { $count ->
        [one] One draft in the file differs from the one here, which was kept.
       *[other] { $count } drafts in the file differ from the ones here, which were kept.
    }
import-replace = Take the file's drafts
import-other-tables = The file's sandbox tables differ from the ones here, which were kept. The file's are in the sandbox, under “Earlier tables”.
import-replace-tables = Take the file's tables
import-unsaved = The import is not complete: the browser's storage is full or blocked, so some of it lasts only while this page is open. Keep the file.
import-unreadable = These parts of the file are damaged or from a newer release, and were left out: { $keys }.
lms-absent = This page is not connected to your course platform, so nothing that you pass here is recorded. Open the activity from the platform, and work in that window.
lms-closed = This page is no longer connected to your course platform. What you pass is kept in this browser, and is recorded when you open the activity from the platform again.
lms-retrying = Your course platform has not yet recorded your latest pass. This page keeps trying, so leave it open if you can.
lms-newer = Your course platform holds a record that this package can't read, perhaps from a newer release. It is left as it is, so nothing that you pass here is recorded. Tell your teacher.

## The course map
headline = Learn Slowly Changing Dimensions by breaking them
pitch = Write real warehouse SQL or a dbt snapshot, and watch what it does to history. Each answer is tried on hundreds of hidden histories. If one breaks it, you see the smallest that does.
home-review = Paste your own tables and load. We work out what it is meant to do, and show each way it goes wrong, with a script that proves it.
home-audit = Drop in a dimension as CSV, and see its overlaps, gaps and doubled current rows. Nothing leaves your browser.
home-studio = For teachers: your tables and a solution become an exercise to share as a link, a site or a SCORM package.
class = Grade a class
home-class = Drop your learners' files, and get a gradebook and their commonest mistakes.
start = Start the course
continue-with = Continue: { $title }
chapter-standing = { $solved } of { $total } solved
about-minutes = about { $minutes } min
about-hours = about { $hours } h
about-hours-minutes = about { $hours } h { $minutes } min
legend-tag = Only for that dialect or tool
progress = Progress
standing = { $alone } of { $total } solved on your own, { $helped } after seeing the solution
exercises = Exercises
quiz = Quiz
changed-since-pass = This exercise has changed since you passed it. Check your answer again.
solved-alone = Solved on your own
solved-helped = Solved after seeing the solution
unsolved = Not solved yet

## A lesson
task = Your task
hint = Hint { $number }
block-run = Run this SQL
block-running = Running…
block-close = Close the result
show-solution = Show the solution
use-solution = Put it in the editor
discussion = Discussion
previous = Previous
next = Next
next-lesson = Next lesson: { $title }
to-map = Back to the course map
question = Question { $number }
choice-right = Right.
choice-wrong = Not this one.
quiz-score = Right answers: { $right } of { $total }.
quiz-wrong = Questions to look at again: { $numbers }.
quiz-unanswered = Questions with no answer: { $numbers }.

## The workbench
editor = SQL editor
run = Run
run-keys = Ctrl+Enter, or Cmd+Enter
check = Check
stop = Stop
reset = Reset
dialect = Dialect
dialect-not-offered = { $wanted } is not offered here, so this runs as { $used }.
other-drafts = You also have a draft in:
working = Working
starting = Starting the SQL engine…
fetching-engine = Downloading the full SQL engine, which this needs. It is a few megabytes, and is fetched only once.
shared = This answer came from a link. Your own draft is untouched, and what you type here is kept under “Earlier drafts”.
shared-sandbox = This came from a link, and runs on a copy of your tables. Your own draft and tables are untouched.
shared-keep = Make it my draft
shared-leave = Back to my draft
replaced = Your draft has been replaced.
bring-back = Bring it back
earlier-drafts = Earlier drafts
no-earlier-drafts = There is no other draft to bring back. A text that is reset, pasted over or changed in another tab is kept here.
restore-draft = Restore this draft
earlier-elsewhere = Your draft for an exercise of the same name in { $course }
earlier-in-link = Your draft for an exercise of the same name that came in a link
cause-reset = before Reset
cause-solution = before the solution was put in
cause-replaced = before another draft took its place
cause-file-removed = before a file was removed
cause-typed-over = before it was deleted or typed over
cause-other-tab = before a change in another tab
cause-typed-aside = typed beside your saved draft
files = Files
new-file = Path of a new file
add-file = Add file
remove-file = Remove file
file-name = Give a path that ends in .sql, .yml or .csv, such as models/customers.sql.
command = dbt command
dbt-log = dbt's output
dbt-sql = The SQL that dbt ran
notices = Messages
steps = Show the tables after one statement
all-steps = Whole script
error-sql = Error
error-unsupported = Not supported here
error-limit = Over the limit
place = line { $line }, column { $column }
place-in-file = { $file }, line { $line }
look-here = Where to look
check-warning = Warning
nothing-changed = The tables are as they were.
share = Share
share-link = A link to this page with your answer
embed = Embed
embed-script = In a page that allows scripts
embed-frame = As an iframe
embed-compact = Only the task, with no lesson
embed-no-solution = No button for the solution
open-full = Open in SCD Playground

## Time
clock = Clock
plus-hour = +1 hour
plus-day = +1 day
day = Day { $day } of { $days }
next-day = Next day
next-day-help = Keeps the tables as they are now, and brings the next day's rows
first-day = Back to the start
started-again = This script builds the pipeline, so it ran on the tables as they were at the start, in place of the last one. Press “Next day” to try it.
undo = Undo
redo = Redo
undo-help = Undo and Redo take the steps made in this tab. Those of other tabs are under “Earlier tables”.
earlier-tables = Earlier tables
no-earlier-tables = The tables have had no other state yet.
restore-tables = Restore these tables
change-run = after a run
change-link = the copy that a link ran on
change-clock = after the clock moved
change-file = after a file was loaded
change-restored = restored
change-imported = imported
empty = Drop all tables
to-example = Back to the example

## The verdict
verdict-pass = Passed.
verdict-fail = Not yet.
verdict-error = Your answer could not run.
verdict-unsupported = The playground can't judge this answer.
verdict-outdated = You have edited your answer since this check. Check again to judge the new one.
rules = Rules that hold: { $holding } of { $total }
rule-holds = Holds
rule-breaks = Does not hold
rule-untried = Not yet tried
rules-untried = not yet tried: { $count }
rules-untried-help = ○ Not yet tried: these can't be judged until the fault above is mended.
counterexample = The smallest history that breaks it
step-through = Step through it
moments = The steps of this history
replay-fails = It goes wrong at step { $step }.
replay-mended = Your answer now gets this history right. Press Check to try it on all the others.
replay-sql = What the check runs after your answer
replay-help = Below are the tables at step { $step }. Edit your answer and press Run to try it on this same history.

## Tables
result = Result
no-tables = There are no tables yet.
rows = { $count ->
        [one] { $count } row
       *[other] { $count } rows
    }
download = Download CSV
earlier-rows = Earlier rows
later-rows = Later rows
kind-view = view
kind-stream = stream: pending rows
kind-started-task = task: started
kind-suspended-task = task: suspended
mark = Change
mark-inserted = Inserted
mark-changed = Changed
mark-deleted = Deleted
mark-missing = Missing from yours
mark-extra = Should not be there
mark-differs = Differs
count-inserted = inserted: { $count }
count-changed = changed: { $count }
count-deleted = deleted: { $count }
count-missing = missing from yours: { $count }
count-extra = too many: { $count }
count-differs = different: { $count }
timeline = Timeline of the versions
as-of = As of { $date }
flaw-gap = Gap
flaw-overlap = Overlap:
flaw-two-current = Two current:
flaw-backward = Ends before it starts:
audit-table = Audit
hidden-lanes =
    { $faulty ->
        [0] Keys not drawn: { $count }, none with a fault.
       *[other] Keys not drawn: { $count }. With a fault: { $faulty }.
    }
flaw-repeated = Repeated:
flaw-flag = Wrong flag:
