# A lesson's figures in words, and what an author is told of a mistake in one.

figure-in-words = This figure in words
figure-open-bar = { $label }: from { $from } on, with no end.
figure-bar-up-to = { $label }: from { $from } up to, but not including, { $to }.
figure-bar-through = { $label }: from { $from } up to and including { $to }.
figure-point = { $label }, at { $at }.
figure-point-meets = { $label }, at { $at }, meets { $bars }.
figure-point-meets-none = { $label }, at { $at }, meets nothing.
figure-facts = Fact table
figure-dimension = Dimension

figure-kind = A figure needs exactly one of lanes, tables and star.
figure-times = A figure's lanes need from 1 to { $most } different times. More would not fit on a phone.
figure-lanes = A figure may have { $lanes } lanes, each with { $most } bars and points.
figure-no-next-lane = This figure's last lane has meets_next, but no lane comes after it.
figure-empty-bar = A bar of this figure covers no time. Look at its from and to, and at its lane's ends.
figure-cells = The row "{ $row }" of this figure needs a cell for each column, and its table has { $count }.
figure-dimensions = A star needs from 1 to { $most } dimensions.
figure-unknown = figures.toml has no figure "{ $name }".
figure-count = A text may show { $most } figures.
