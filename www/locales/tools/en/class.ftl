## Files

class-pitch = Drop your learners' files here: what they saved with “Export my work”, a folder of those, or the zip from your LMS. Every answer is checked again.
class-choose = Choose learners' files
class-choose-folder = Choose a folder of them
class-sample = Try a sample class
class-is-sample = These learners are made up. They go when you add files of your own.
class-private = Nothing leaves this browser, and your own drafts and progress are not touched. The files and grades are not kept after you close or reload this tab, so download the CSV.
class-no-files = No file was found in what you gave.
class-too-many = That is more than { $most } files at once, so none of them was added. Is it the right folder?
class-too-large = It is larger than { $most } MB, and was not read. If it is a zip, unpack it and choose the folder.
class-files = Files: { $count }
class-remove = Remove
class-remove-named = Remove { $name }
class-remove-all = Remove all files
class-not-graded = Not graded, and may hold work: { $count }
class-other-notes = Skipped files, and other notes: { $count }

## Lessons

class-lessons-site = Lessons: this site's. Use your own…
class-lessons-own = Lessons of your own: { $count }
class-lessons-help = If the class worked on exercises that this site does not have, open them here: the folder, the site, the SCORM zip or the link that you gave out. More add up.
class-from-studio = Use the exercises in my studio
class-with-site = Grade this site's lessons too
class-set-all = Exercises: all. Choose…
class-set-attempted = Exercises: all that someone has attempted. Choose…
class-set-chosen = Exercises chosen: { $count }
class-set-help = Tick those that you set, so that practice on others does not count in the total.
class-any-edition = Also grade work that was written for other tables under the same id
class-dialect = Dialect of the SQL files
class-any-dialect = Whichever does best

## Progress

class-opening = Opening the files…
class-grading = Checking the answers…
class-stopped = Stopped. The gradebook is not complete.
class-go-on = Go on
class-awaits-lessons = Nothing is graded yet: these answers are to exercises that this page does not have. Open your lessons above.
class-done = Done. Learners: { $count }.
class-hide-names = Hide names and grades, to show the mistakes in class
class-names-hidden = An example is shown as it was written, with any name in its comments.

## The gradebook

class-gradebook = Gradebook
class-gradebook-help = Each exercise is worth 1. A heading sorts, and a cell opens the answer. The arrow keys move between cells.
class-learner = Learner
class-total = Total
class-out-of = of { $count }
class-tally = passed: { $passed } of { $attempted }
class-to-look-at = to look at: { $count }
class-not-attempted = not attempted
class-waiting = not checked yet
class-pass = passed
class-fail = failed
class-error = does not run
class-limit = hit a limit
class-unsupported = unsupported
class-ungraded = not graded
class-saw-solution = saw the solution
class-may-be-more = another answer to look at

## An answer

class-close = Close
class-exported-at = Exported on { $time }, by the learner's clock.
class-earlier-pass = kept from when it passed
class-other-answer = Another answer, which does not count ({ $dialect })

## Mistakes

class-mistakes = The commonest mistakes
class-no-mistakes = None so far.
class-all-mistakes = Show them all
class-example = Show an example
class-learners = { $count ->
    [one] { $count } learner
   *[other] { $count } learners
}
