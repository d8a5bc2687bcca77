## Getting the user's scripts ready.

review-left-open = This script begins a transaction and does not commit it, so what it makes would be lost.
review-call-needs-arguments = Nothing calls { $name }, and there is no telling what to pass it. Add the call at the end of the load, with its arguments.
review-call-which = Nothing calls any of these: { $names }. Add a call of the one that loads the dimension at the end of the load.
review-nothing-to-run = The load has nothing to run each day: no statement that writes, and no procedure to call.
review-task = A review runs the load itself, once a day. Give it the statements that the task runs.
review-cannot-deliver = The load drops { $table } or changes its columns, so the next extract can't be put there. Leave that step out of the load.

## A design that the user gives.

review-no-table = The design names a table { $name }, and there is none. The tables are: { $known }.
review-other-dialect = Is the right dialect chosen? Both scripts can be read as: { $dialects }.
review-no-column = The design names a column { $name }, which { $table } does not have.
review-no-column-anywhere = The design names a column { $name }, which no table has.
review-source-is-dimension = The design names { $table } as both the source and the dimension.
review-key-disagrees = The design’s key and the role of { $name } disagree. A column of the key has the role "key", and no other does.
review-unsound-design = What the load was seen to do makes no sound design. { $flaw } What is it meant to do?
design-file-title = What the load is meant to do. Correct it, and give it back with --design.
design-file-roles = "of" names the source’s column that fills one. The roles are:
design-file-fixed = Columns of the source that always get one value, such as: status = "active"
design-file-tries = Harder sources to try as well.

## The report.

review-passed = The load keeps to this design on all { $histories } histories.
review-failed = { $count ->
    [one] The load has a fault.
   *[other] The load has { $count } faults. The worst is first.
}
review-may-hide-more = { $verdict } Others may be hidden until that is mended, so review it again then.
review-error-on-some = The load raises an error on this history: { $error }
review-error-on-rerun = The load raises an error when it is run a second time on the same extract, as a retried job would be: { $error }
review-on-rerun = The load goes wrong when it is run a second time on the same extract, as a retried job would be. { $finding }
review-assumed-call = Nothing in the load calls its procedure, so each day ends with: { $call }
review-assumed-use = The load does not say where its tables are, so it starts as their script does: { $sql }
review-partly-run = Some histories could not be run, so there may be other faults: { $error }
review-heading-design = What the load was seen to do. Is this what you meant?
review-heading-finding = Finding { $number }
review-heading-rerun = { $table } on { $date }, for a second run on the same extract
review-heading-assumed = What was assumed
review-answer-by-choice = Put the lines of your answer in a file, and run this again with --design FILE.
review-answer-freely = To answer, run this again with --save-design FILE, complete that file, and give it back with --design FILE. It takes lines such as source = "stg_item", dimension = "dim_item" and key = ["sku"].
review-run = { $time }
review-rerun = { $time }, again
check-warns = Warning: { $warning }
