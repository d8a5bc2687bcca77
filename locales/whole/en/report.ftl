## What `scd verify` says of a lesson's report

verify-report = The report fails in { $dialect }, on what the solution leaves: { $why }
verify-report-no-rows = The report gives no result in { $dialect }. Its SQL must end with a query.
