# What the engine says of the page's controls, and of a panic in the npm package.

clock-set-back = O relógio não está depois da última execução nestas tabelas, em { $time }. Uma carga pode agora gerar versões que terminam antes de começar, ou perder uma mudança.
day-not-loaded = Nenhuma carga processou as linhas de { $date }. Execute a sua a cada dia, antes de passar ao próximo.
task-not-run = A task { $name } está suspensa, por isso não foi executada.
moment-start = As tabelas no início
moment-arrival = Chegam as linhas de { $date }
moment-run = A sua resposta é executada
moment-rerun = É executada de novo no mesmo dia
moment-wait = Duas horas depois
moment-lost = Se a conexão cair depois da instrução da linha { $line }
moment-observation = A verificação testa o que você construiu
panicked = O playground falhou. O erro é nosso, e não seu, e as suas tabelas estão como antes. ({ $detail })
