## What a user's own DDL keeps a review from trying.

fields-narrower = { $copy } aceita menos valores que { $column }. Só foram testados valores que cabem nas duas.
fields-not-null = { $copy } é NOT NULL, e { $column } não é. Nenhum NULL foi testado nela.
fields-held = { $column } nunca mudou: não sabemos inventar valores para esta coluna { $kind }.
fields-no-duplicates = Nenhuma duplicata foi testada: uma chave ou um UNIQUE de { $table } as recusa.
fields-exact-duplicates = As duplicatas foram cópias exatas: nenhuma coluna de { $table } diz qual de duas linhas é a mais recente.
fields-no-late-rows = Nenhuma linha atrasada foi testada: nenhuma coluna de { $table } diz quando uma linha mudou.
fields-no-value = Não encontramos nenhum valor que { $column } aceite. Dê um a ela em `fixed`, no desenho.
fields-no-row = Não encontramos nenhuma linha que as restrições de { $table } aceitem. Dê valores às suas colunas em `fixed`, no desenho.
