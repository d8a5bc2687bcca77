## The code blocks of someone's article
article-editor = SQL editor of block { $number }
article-edited = Edited
article-running = Running, after the blocks above…
article-stale = This block, or one above it, has changed since this result. Run it again.
article-no-change = This block changed no table.
article-dropped = Dropped: { $names }.
article-in-transaction = A transaction is still open. The tables are shown as it sees them.
article-follows-tasks = A day has passed since the block before, and the tasks that came due have run.
article-edited-above = This ran after your edits. The blocks above that you have edited: { $numbers }.

## Errors
article-block = Block { $number }
article-setup-block = The page's hidden setup block
article-skipped = { $block } was skipped.
article-failed = { $block } failed.
article-failed-at = { $block } failed at line { $line }.
article-tasks-failed = The tasks that came due between two blocks could not be run.
article-go-to = Go to block { $number }
article-more-faults = Other blocks that failed: { $count }
article-faults-may-matter = What failed there was left out, so the tables may lack its changes.
article-faults-may-cause = What failed there was left out, which may be the cause of the error below.
article-rolled-back = Its transaction was rolled back.
article-jinja = This is a Jinja template. dbt fills it in before a warehouse sees it, and it can't be run here.
article-mark-unknown = The page marks this block with “{ $word }”, which means nothing here, so it is not run. The marks are: { $known }.
