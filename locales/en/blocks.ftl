# What is said under a block of a lesson's text that was run.

block-no-tables = This ran in { $dialect }, on an empty database.
block-other-dialect = This block is written for { $dialect }, so it ran in that dialect.
block-follows-solution = This block needs what the task asks for, so it ran after the solution.
block-left-open = It left a transaction open, so its changes were rolled back when the connection closed.
block-dropped = Dropped: { $names }.
block-on-copy = This ran on a copy. Your own tables have not changed.
block-no-change = No table changed.
