# What the SQL engine says about a script's text, its batches and its procedures.

## Characters that come with pasted text

pasted-character = Here is { $name } ({ $code }), which often comes with text pasted from a web page.
pasted-quote = the curly quote { $sign }
pasted-non-breaking-space = a non-breaking space
pasted-space = a typographic space
pasted-zero-width-space = a zero-width space
pasted-byte-order-mark = a byte-order mark
pasted-soft-hyphen = a soft hyphen
pasted-invisible = an invisible formatting character
pasted-dash = the typographic dash { $sign }
pasted-full-width = the full-width sign { $sign }
pasted-math-sign = the mathematical sign { $sign }
pasted-type-sign = Type { $sign } instead.
pasted-type-quote = Type " around a name, or ' around text.
pasted-type-space = Type an ordinary space instead.
pasted-type-dash = Type - for a minus, or -- to start a comment.
pasted-delete = It can't be seen. Delete it, or type that part of the line again.

## Batches, procedures and handlers

batch-compiled-first = A batch is compiled before any of it runs, so it can't use a column that it adds. Put the ALTER TABLE in an earlier batch, with GO after it.
procedure-goes-on = Line { $line }: this is still part of the procedure { $name }, which goes on to the end of its batch. To run it on its own, put GO before it.
doomed-at-batch-end = The batch ended in a transaction that an error had doomed, so the transaction was rolled back.
drop-the-other-procedure = A procedure { $name } with other parameters exists, and the warehouse would keep both. Drop that one first, or choose another name.
constant-assigned = { $name } is a CONSTANT, so it can't be given another value.
no-return = The function { $name } reached its end without a RETURN.
vacuum-in-transaction = VACUUM can't run inside a transaction, a block or a procedure.
code-unknown = We don't know the warehouse's code for the error that was caught: { $error }
identity-insert-elsewhere = IDENTITY_INSERT is already on for { $table }, and can be on for only one table. Turn it off there first.

## Changes to tables and views

unknown-constraint = The table has no constraint named { $name }.
type-change = A column can't be changed from { $from } to { $to }. Only longer text, or other digits before the point, are allowed.
type-under-view = The type of { $column } can't change while the view { $view } reads it. Drop the view first.
view-columns = OR REPLACE can only add columns at the end of the view { $name }. To change the others, drop the view first.
null-in-key = { $column } is part of the primary key, so it must stay NOT NULL.
