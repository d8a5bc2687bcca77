# A class's gradebook. A note on a file comes after the file's name.

class-worded = { $text }
class-empty-folder = It is empty.
class-hidden = Not graded: it is hidden, or was left by a system.
class-other-kind = Not graded: only exports (.json), .sql and .txt files, dbt projects and zips are read.
class-not-an-answer = Not graded: it is neither an answer nor a part of one.
class-not-utf8 = Not graded: it is not UTF-8 text. Save it again with the encoding UTF-8.
class-not-an-export = Not graded: it is damaged, or is not a file from "Export my work".
class-newer-export = Not graded: a newer release of the playground wrote it.
class-too-large = Not graded: it has more than { $megabytes } MB.
class-too-many-entries = Not graded: it has more than { $most } entries.
class-zip-too-deep = Not graded: it is inside two other zips. Unzip it first.
class-no-exercise-named = Not graded: its name does not say which exercise it is for. Name it after one, as in LEARNER/EXERCISE.sql.
class-not-in-project = Not graded: an answer to { $exercise } is a dbt project, with folders such as LEARNER/{ $exercise }/snapshots.
class-damaged-draft = Not graded: its entry { $key } can't be read.
class-other-edition = Not graded: its work on { $exercise } was written for other tables, columns or quiz answers, so it may be for another lesson with that id. To grade it anyway, grade any edition (--any-edition).
class-regraded = Its work on { $exercise } was written for another edition, with other rules, types or another solution. It was graded on the one that you gave.
class-passed-other-edition = It says that it passed another edition of { $exercise }, but it has no pass on the one that you gave. To count that pass, grade it on the edition that the learner had.
class-other-lesson = Not graded: its work on { $exercise } is for another lesson with that id.
class-unknown-exercises = Not graded: it has work on { $exercises }, which the given lessons lack.
class-not-set = Not graded, since it was not set: its work on { $exercises }.
class-solved-without-answer = It says that it has solved { $exercises }, but holds no answer to grade.
class-files-joined = Taken for more work by { $name }, with { $other }. The best answer counts.
class-namesakes = It has its own row, since it may be another { $name }'s. If not, remove the older file.
class-other-name = It was handed in by { $name }, and the name in it is { $typed }.

class-not-attempted = This export has no attempt at the exercise.
class-our-failure = The playground failed on this answer. The fault is ours.
class-other-answer-ungraded = Another of their answers could not be graded, and may be worth more.
class-quiz-score = Right answers: { $right } of { $total }.
class-wrong-question = Question { $number } has a wrong answer, or none.

class-heading-learner = learner
class-heading-total = total
class-to-look-at = { $count } to look at
class-legend = - not attempted   * saw the solution   ? could not be graded, and is not a zero
class-column = { $passed } passed, of { $attempted } who tried
class-heading-mistakes = The commonest mistakes
class-mistake = { $exercise }, { $kind }: { $count ->
    [one] 1 learner, { $example }
   *[other] { $count } learners, such as { $example }
}
class-long-example = The answer has { $count } lines. --format json and the class page show it.
class-more-mistakes = Rarer mistakes: { $count }. --format json has them all.
class-heading-look-at = To look at
class-heading-notes = Notes on files
