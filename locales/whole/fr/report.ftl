## What `scd verify` says of a lesson's report

verify-report = Le rapport échoue en { $dialect }, sur ce que laisse la solution : { $why }
verify-report-no-rows = Le rapport ne donne aucun résultat en { $dialect }. Son SQL doit finir par une requête.
