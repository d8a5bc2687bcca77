# The studio.

studio-pitch = Paste your tables and a solution, and get an exercise that checks your learners' answers. Your work is saved as you type.

## The list of exercises
studio-exercises = Your exercises
studio-unmade = New exercise, { $time }
studio-without-solution = without its solution
studio-copy = copy { $number }
studio-new = New
studio-open = Open…
studio-delete = Delete…
studio-delete-question = Delete “{ $name }” from this browser, with its earlier drafts? This can't be undone.
studio-delete-yes = Delete it
studio-delete-no = Keep it
studio-replaced = Something was removed or replaced. The exercise as it was is under “Earlier drafts”.
studio-dismiss = OK
studio-remove = Remove
studio-remove-what = Remove: { $what }
studio-mend-first = This needs files with no mistake in them.
studio-no-form = There is nothing to show here for a quiz, or while the files have a mistake in them.

## The steps
studio-steps = Steps
studio-next = Next: { $step }
studio-step-sql = SQL
studio-step-text = Text
studio-step-example = Example
studio-step-rules = Rules
studio-step-answers = Starter
studio-step-try = Try it
studio-step-verify = Verify
studio-step-take-away = Take it away
studio-step-files = All files
studio-about-sql = We run your solution to see what it is meant to do, and hold your learners' answers to the same.
studio-about-text = What your learners read, in Markdown.
studio-about-example = The rows that your learners see and run on. Their answers are checked on hidden ones too.
studio-about-rules = What an answer must get right. The solution must too, so verify after a change.
studio-about-answers = What is in a learner's editor at first, and what they see if they ask for the solution.
studio-about-try = The exercise as a learner gets it. Nothing that you do here is saved.
studio-about-verify = Proves that the solution passes and the starter doesn't, and that the check notices small changes to the solution.
studio-about-take-away = Your work is only in this browser until you take it away.
studio-about-files = The exercise's folder as text. The other steps show and change these same files.
studio-to-class = When the work is handed in, grade your class here.

## SQL
studio-samples = Or start from an example:
studio-sample-query = A query
studio-tables-help = Create the source and the dimension. For a query, insert a few rows too.
studio-solution = Solution
studio-solution-help = The SQL that loads the dimension each day, or a query of it.
studio-open-solution = Open solution…
studio-make = Make the exercise
studio-make-again = Make it again
studio-make-with-design = Make it with this design
studio-made = The exercise is made.
studio-solution-fails = The solution has a fault to mend first.
studio-not-made = No exercise could be made of this.
studio-outdated = The SQL, the dialect or the design has changed since. Making it again keeps your text and your rows.
studio-other-tables = The tables have changed since the exercise was made. If their columns have, make it again.
studio-kept = Your own text was kept in { $files }. Check that it still fits the SQL.

## Text
studio-name = Name, which answers and grades are kept under
studio-bad-name = A name has only the letters a to z, digits, - and _. It is still { $name }.
studio-name-shared = Another of your exercises has this name, so the two can't be in one course.
studio-title = Title
studio-part-lesson = Lesson
studio-part-task = Task
studio-part-hint = Hint { $number }
studio-part-discussion = Discussion, shown with the solution
studio-part-question = Question { $number }
studio-part-right = A right choice, and why
studio-part-wrong = A wrong choice, and why
studio-task-help = A line <!-- rules --> stands for the rules that are checked, and follows them when they change.
studio-add-hint = Add a hint
studio-add-task = Add a task
studio-add-discussion = Add a discussion
studio-preview = Preview
studio-languages = Languages
studio-text-language = Language of the text
studio-language-code = Code of another language
studio-add-language = Add a translation
studio-remove-text = Remove this text
studio-bad-language = That is not the code of a language, such as de or pt-BR.
studio-images = Images
studio-add-image = Add an image…
studio-images-help = It goes at the end of the part that you last wrote in.
studio-insert-image = Put it in the text
studio-not-an-image = { $file } is not a PNG, JPEG, GIF, WebP or SVG image.
studio-image-too-large = { $file } is larger than { $limit } MB.

## Example
studio-example-in-script = The example is the rows that the tables' script inserts.
studio-day = Day { $number }
studio-day-time = Date and time
studio-day-past = Already loaded
studio-add-day = Add a day
studio-remove-day = Remove the day
studio-add-row = Add a row
studio-remove-row = Remove row { $number }
studio-rows-repeated = These are the rows of the day before, until you change one.
studio-cell = { $column }, row { $number }
studio-cell-empty = empty text
studio-bad-cell = A cell of the example can't hold the sign |.

## Rules
studio-rules-in-words = The rules in words
studio-switches = Checks
studio-dialects = Dialects on offer
studio-design-help = The key, each column's type of history and the dates come from the solution. To change them, change it, or correct the design that was read from it.
studio-to-design = Show the design
studio-rule-reruns = A second run on the same day must change nothing
studio-rule-atomic = A lost connection must not leave half a load
studio-rule-ordered = The order of the rows counts
studio-rule-absences = A key can be missing from an extract
studio-rule-duplicates = A key can come twice in one load
studio-rule-twice-a-day = The load can run twice in a day, with other values
studio-rule-late = A change can arrive after later ones
studio-rule-case-sensitive = Letter case counts
studio-rule-fractions = Times can have fractions of a second
studio-rule-long-text = Text can fill its column
studio-rule-padded-text = Text can have a space at one end
studio-rule-large-numbers = Numbers can fill their type
studio-rule-far-dates = Dates can run from 1753 to 9999
studio-rule-unordered-keys = Surrogate keys need not rise with time

## Files
studio-starter = Starter
studio-file = File
studio-file-of = { $what }: file
studio-file-text = Text of the file
studio-file-path = Path of another file
studio-add-file = Add the file
studio-remove-file = Remove the file
studio-bad-path = Give a path inside the folder, with its ending. Images are added with the text.

## Verify
studio-verify = Verify the exercise
studio-verify-again = Verify again
studio-verified-earlier = The exercise has changed since. This result is about the earlier one.
studio-sound = The exercise is sound.
studio-problems =
    { $count ->
        [one] One problem.
       *[other] { $count } problems.
    }
studio-caught = Mutants caught: { $caught } of { $total }. A mutant is your solution with one small change.
studio-survivors = Mutants that pass
studio-survivors-help = Either the exercise misses this mistake, and needs another rule, or the changed solution is right too.
studio-reason = Why it is right too
studio-reason-missing = Say why, in a few words.
studio-mark = Mark as right too
studio-marked = Right too: { $reason }
studio-unmark = Take the mark off
studio-unmark-needless = Take off the marks that are no longer needed
