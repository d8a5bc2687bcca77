# Comparing the types.

compare-pitch = Edit the customers, and load them. The same change goes into five dimensions, one for each type. Load a few changes to see what each one forgets.
compare-orders = After each load, every customer places one order of 100. Each type's report adds up those orders by city, and a figure is marked if it is not what was really sold there.
compare-names = A new name makes no version, even in Types 2 and 6. The type is chosen column by column. No report here groups by name, so a new one is taken as a correction and overwrites the old (Type 1). Only Type 0 keeps the first.
source-table = The source: customers
load = Load
load-date = Date of the load
loaded-so-far = Loaded so far: { $dates }.
add-customer = Add a customer
start-over = Start over
type-0-title = Type 0: keep the first value
type-0-report = After a move, new orders still count for the first city.
type-0-loss = Can't answer: where does Marc live now?
type-1-title = Type 1: overwrite
type-1-report = After a move, old orders follow the customer to the new city, so past figures change.
type-1-loss = Can't answer: where did Marc live when he ordered last year?
type-2-title = Type 2: add a version
type-2-report = Each order meets the version that held on its date, so every figure stays right.
type-2-loss = Can't answer without a second join: how do last year's sales split by today's cities?
type-3-title = Type 3: keep the previous value
type-3-report = After a move, all of a customer's orders count for the new city, or all for the previous one. Those with no previous city count where they live.
type-3-loss = Can't answer: where did Marc live before his last two moves?
type-6-title = Type 6: versions with today's values
type-6-report = By city, each order counts where it was placed. By current_city, it counts where the customer lives today, which answers another question.
type-6-loss = Answers all of those, but rewrites a customer's whole history at each change. Like every type, it can't tell what happened between two loads.
