## What `scd verify` says of a lesson's report

verify-report = В { $dialect } отчёт завершается ошибкой на том, что оставляет решение: { $why }
verify-report-no-rows = В { $dialect } отчёт не даёт результата. Его SQL должен заканчиваться запросом.
