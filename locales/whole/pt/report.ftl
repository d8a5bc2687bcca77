## What `scd verify` says of a lesson's report

verify-report = O relatório falha em { $dialect }, sobre o que a solução deixa: { $why }
verify-report-no-rows = O relatório não dá nenhum resultado em { $dialect }. O SQL dele precisa terminar com uma consulta.
