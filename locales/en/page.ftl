# What the engine says of the page's controls, and of a panic in the npm package.

clock-set-back = The clock is no later than the last run on these tables, at { $time }. A load can now give versions that end before they start, or lose a change.
day-not-loaded = No load ran on the rows of { $date }. Run yours on each day, before you go to the next.
task-not-run = The task { $name } is suspended, so it did not run.
moment-start = The tables at the start
moment-arrival = The rows of { $date } arrive
moment-run = Your answer runs
moment-rerun = It runs again on the same day
moment-wait = Two hours later
moment-lost = If the connection is lost after the statement on line { $line }
moment-observation = The check tries what you built
panicked = The playground failed. That is our fault, not yours, and your tables are as they were. ({ $detail })
