# A load's design in plain words. The roles follow a column's name and a colon.
design-tables = { $source } é carregada em { $dimension }.
design-pair = { $source } é carregada em { $current }, com uma linha por chave, e em { $dimension }, com todas as versões (tipo 4).
design-archive = { $source } é carregada em { $current }, com uma linha por chave. As versões encerradas vão para { $dimension } (tipo 4).
design-key = As linhas são associadas por { $columns }.
design-column = { $column }: { $role }
design-renamed-column = { $column } (vem de { $of }): { $role }
design-with-note = { $sentence } { $note }

design-whole-key = a chave de negócio.
design-part-of-key = uma parte da chave de negócio.
design-type0 = as mudanças são ignoradas. Ela guarda o primeiro valor (tipo 0).
design-type1 = uma mudança a sobrescreve (tipo 1).
design-type1-all = uma mudança a sobrescreve em todas as versões (tipo 1).
design-type1-current = uma mudança a sobrescreve só na versão atual (tipo 1).
design-type2 = uma mudança cria uma nova versão (tipo 2).
design-untracked = as mudanças são ignoradas, até que uma mudança em outra coluna crie uma versão.
design-previous = o valor de { $of } antes da última mudança (tipo 3).
design-current = o valor mais recente de { $of }, em todas as versões (tipo 6).
design-surrogate-key = a chave substituta, que é única e nunca muda.
design-start-at-load = uma versão começa quando é carregada.
design-start-on-day = uma versão começa no dia da sua carga.
design-start-at-stamp = uma versão começa no { $stamp } da origem.
design-first-start = A primeira versão de uma chave começa em { $date }.
design-half-open-end = uma versão termina quando a seguinte começa.
design-end-day-before = uma versão termina na véspera do início da seguinte.
design-inclusive-end = uma versão termina logo antes do início da seguinte, e inclui o seu fim.
design-open-end = A atual tem { $open }.
design-current-flag = { $yes } na versão atual, e { $no } nas outras.
design-version-number = numera as versões de uma chave, a partir de { $first }.
design-hash = um hash. Qualquer valor serve, desde que linhas iguais recebam o mesmo.
design-deleted-flag = { $yes } para uma chave que saiu da origem, e { $no } nos outros casos.
design-deleted-at = quando a chave desapareceu.
design-change-date = quando mudou pela última vez uma coluna cujo valor anterior é guardado.
design-change-date-of = quando { $of } mudou pela última vez.
design-starts-filled = Ela é preenchida também para uma chave nova.
design-free = não é verificada.
design-never-filled = não é verificada. Em nenhum teste a carga a preencheu.
design-true = verdadeiro
design-false = falso

design-trim = Os espaços nas pontas são removidos.
design-upper = Ela é posta em maiúsculas.
design-lower = Ela é posta em minúsculas.
design-empty-to-null = Texto vazio vira NULL.
design-if-null = Ela tem { $value } no lugar de NULL.

design-missing-kept = Uma chave ausente de { $source } fica como está.
design-missing-closed = Uma chave ausente de { $source } tem a sua versão fechada. Ela ganha uma nova se voltar.
design-missing-deleted = Uma chave ausente de { $source } tem a sua linha excluída.
design-missing-flagged = Uma chave ausente de { $source } mantém a sua linha, marcada como excluída até voltar.
design-missing-marked = Uma chave ausente de { $source } ganha uma nova versão marcada como excluída, e outra se voltar.
design-stamp = { $column }: diz quando uma linha mudou pela última vez.
design-deletion = { $column }: diz que uma linha foi excluída.
design-fixed = { $column }: mantida em um só valor, então o efeito das suas mudanças não é verificado.
design-unused = { $column }: os seus valores não chegam a nenhuma coluna verificada.

# What a review takes for granted.
assumed-extract = { $table } é uma extração completa, sem chave NULL. Ela pode estar vazia.
assumed-no-duplicates = Uma extração tem uma linha por chave. Duplicatas não foram testadas.
assumed-once-a-day = A carga roda uma vez por dia, ou de novo com a mesma extração, e pode pular dias. Duas mudanças no mesmo dia não foram testadas.
assumed-rising-stamp = { $column } cresce a cada mudança, e é posterior à carga anterior. Linhas atrasadas não foram testadas.
assumed-no-lost-connection = Uma carga roda até o fim. A perda da conexão não foi testada.
assumed-values = Os valores respeitam os tipos, os tamanhos e as restrições das suas tabelas. Onde é permitido, podem ser NULL. Os números não são negativos, e as datas vão de 1971 a 2050.
assumed-text = Um texto pode ser vazio, ou uma palavra como 'Unknown'. Ele tem até 60 caracteres, e não tem espaços nas pontas, caracteres de controle nem nenhum de | ^ ~ < > # @.
assumed-no-case-change = Dois valores nunca diferem só por maiúsculas ou acentos que a collation ignora.
assumed-fixed = { $column } é sempre { $value }.
assumed-unchecked = Qualquer valor serve em { $columns }.
assumed-no-samples = As linhas de exemplo de { $tables } foram postas de lado.

# The comments of a script that shows a finding on a real warehouse.
script-safety = Rode este script inteiro, em uma só conexão, em um banco de rascunho vazio. É o seu próprio SQL, com { $prefix } antes do nome de cada objeto: ele cria as próprias tabelas e não cita nenhuma das suas. Remova-as antes de rodá-lo de novo.
script-set-clock = Onde o seu SQL lê o relógio, ele recebe a hora de cada carga.
script-real-clock = A falha está no tempo que passa entre duas instruções, então este script lê o relógio real. As horas não serão as esperadas: veja se cada versão termina quando a seguinte começa.
script-not-shown = Rodado aqui, este script não dá exatamente as linhas do achado. Elas podem depender de algo que um script não controla, como a ordem das linhas, chaves substitutas grandes ou uma conexão perdida dentro de um procedimento.
script-unsafe = Não há script para este achado, porque não podemos garantir que esta instrução deixaria as suas tabelas reais intactas: { $sql }
script-tables = As tabelas
script-load = A carga de { $time }
script-rerun = A mesma extração de novo, em { $time }
script-raises = Esta execução provoca o erro.
script-connection-lost = A conexão é perdida aqui.
script-comparison = Cada linha de { $table }, com quantas vezes deveria estar lá e quantas vezes está
script-rows = O que { $table } contém agora
