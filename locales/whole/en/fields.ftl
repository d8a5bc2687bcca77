## What a user's own DDL keeps a review from trying.

fields-narrower = { $copy } takes fewer values than { $column }. Only values that fit both were tried.
fields-not-null = { $copy } is NOT NULL, and { $column } is not. No NULL was tried in it.
fields-held = { $column } never changed: we can't make up values for this { $kind } column.
fields-no-duplicates = No duplicates were tried: a key or a UNIQUE of { $table } refuses them.
fields-exact-duplicates = Duplicates were exact copies: no column of { $table } says which of two rows is the newer.
fields-no-late-rows = No late rows were tried: no column of { $table } says when a row changed.
fields-no-value = We found no value that { $column } takes. Give it one under `fixed` in the design.
fields-no-row = We found no row that the constraints of { $table } take. Give their columns values under `fixed` in the design.
