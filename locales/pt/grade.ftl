# The grader. A diagnosis says what happened, what would now be wrong, and where to look, but not the solution.
# $who is like "Marc (customer_id 1)" or "sku 'A1', market 'FR'". $old, $new, $expected and $actual are SQL literals.
# Portuguese counts 0 as "one", so a count that can be zero has a [0] variant.

passed = { $histories ->
        [one] Resposta certa em { $histories } histórico.
       *[other] Resposta certa em todos os { $histories } históricos.
    }
error-on-some = O seu SQL gera um erro neste histórico: { $error }
with-large-keys-note = { $finding } Neste histórico, a verificação avançou as colunas de identidade e as sequências em cerca de um bilhão, como após anos de cargas.
answer-is-project = A resposta deste exercício é uma pasta de arquivos do dbt, e não um script.
answer-is-script = A resposta deste exercício é um único script SQL.
dialect-not-offered = Este exercício não está disponível em { $dialect }.
cannot-deliver = Não é possível pôr as linhas do próximo dia em { $table }, porque a tabela foi removida ou teve as colunas alteradas.
trigger-changed-source = Depois das mudanças do dia, { $table } não contém o que foi gravado nela. Um gatilho cancelou ou alterou uma mudança. Ele deve deixar cada uma passar como está, como faz um gatilho AFTER.

heading-past = { $table } em { $date }, já carregada
heading-load = { $table } em { $date }
heading-source = A origem em { $date }
heading-expected = Esperado
heading-actual = O seu resultado

rule-new = Uma chave nova é inserida, com os valores certos
rule-unchanged = O que não mudou fica como está
rule-changes = Uma mudança em qualquer coluna é tratada
rule-nulls = NULL conta como um valor próprio
rule-exact = Os valores são mantidos como são, e a menor diferença conta
rule-again = A segunda e a terceira mudanças são tratadas
rule-several = Cada chave é tratada por si, não importa quantas sejam
rule-missing = Uma chave ausente da extração fica como está
rule-deletes = Exclusões e retornos são tratados
rule-duplicates = Várias linhas para a mesma chave são tratadas
rule-late = Uma mudança atrasada vai para o lugar certo
rule-dates = A carga funciona em qualquer data e horário
rule-rerun = Uma segunda execução não muda nada
rule-source = As tabelas que você lê ficam como estão
rule-atomic = Uma falha deixa a mudança inteira ou nada dela
rule-mixed = Históricos aleatórios que misturam tudo isso
rule-variations = O resultado está certo, também com outros dados
rule-keys = As chaves substitutas são únicas, nunca mudam e podem ser quaisquer números
rule-rest = As outras tabelas e os outros objetos são como a tarefa pede
untried-rule = { $rule } (ainda não testado)

shape-no-table = A tabela { $table } não existe depois da execução do seu SQL.
shape-elsewhere = A tabela { $table } não existe depois da execução do seu SQL. Há uma em outro schema: { $other }.
shape-no-column = { $table } não tem a coluna { $column } depois da execução do seu SQL.
shape-type = { $column } em { $table } é { $found } depois da execução do seu SQL. Precisa de um tipo como { $expected }.
shape-extra-column = { $table } ganhou uma coluna { $column }. Ela deve manter só as colunas previstas.
diagnosis-wrong-table = { $shape }

the-change = Em { $date }, { $column } de { $who } passou de { $old } para { $new }
which-version = { $versions ->
        [1] {""}
       *[other] {" "}(versão { $version } de { $versions })
    }
the-cell = Em { $date }, { $cell } de { $who }{ which-version } é { $actual }, mas deveria ser { $expected }.
stale-reports = { $kind ->
        [history] Os relatórios que leem o histórico em { $table } não mostrariam a mudança.
       *[dimension] Os relatórios continuariam mostrando o valor antigo.
    }

diagnosis-change-missed = { the-change }, e { $table } não mostra isso. { stale-reports }
diagnosis-column-not-tracked = { the-change }, e a sua carga não percebeu, embora perceba mudanças em outra coluna. { stale-reports } { $column } está entre as colunas que você compara entre a origem e a dimensão?
diagnosis-needs-all-columns = { the-change }, e a sua carga não percebeu. Ela percebe quando todas as colunas mudam juntas. { stale-reports } Como as suas comparações são combinadas?
diagnosis-missed-null-change = { the-change }, e a sua carga não percebeu. { stale-reports } Qual é o resultado de uma comparação quando um dos lados é NULL?
diagnosis-null-hides-change = { the-change }, e a sua carga não percebeu porque { $null } é NULL. { stale-reports } O que um NULL faz com a expressão em que aparece?
diagnosis-missed-empty-text = { the-change }, e a sua carga não percebeu. Um texto vazio é um valor, e não é o mesmo que NULL. Algo na sua carga transforma um no outro?
diagnosis-missed-placeholder = { the-change }, e a sua carga não percebeu. { stale-reports } O que acontece quando o valor usado no lugar de NULL aparece nos dados?
diagnosis-missed-case-change = { the-change }, e a sua carga não percebeu. Aqui, maiúsculas e minúsculas contam, então a correção nunca chegaria a um relatório. A sua comparação ignora essa diferença?
diagnosis-missed-long-value = { the-change }, e a sua carga não percebeu. Os dois valores só diferem perto de uma das pontas. Alguma conversão ou função corta o texto antes da comparação?
diagnosis-missed-small-change = { the-change }, e a sua carga considerou os dois iguais. { stale-reports } Você compara os próprios valores, ou algo calculado a partir deles?
diagnosis-missed-shifted-text = Em { $date }, { $who } passou de { $was } para { $is }, e a sua carga não percebeu. { stale-reports } Com os valores escritos um depois do outro, as duas linhas ainda são diferentes?
diagnosis-missed-return = { the-change }, um valor que já teve antes, e a sua carga não percebeu. A linha atual ficou errada. Com quais versões você compara a origem?
diagnosis-only-some-changes = { the-change }, e a sua carga não percebeu. Ela trata a mesma mudança quando não há outra chave. Ela processa todas as linhas, cada uma pela sua própria chave?
diagnosis-twin-skipped = Em { $date }, a sua carga pulou { $who }, cujos valores são iguais aos de outra chave. Essa linha, ou a mudança dela, faltaria nos relatórios. Você casa as linhas pela chave?
diagnosis-new-customer-forgotten = { $who } aparece pela primeira vez em { $date }, e a sua carga não inseriu essa chave em { $table }. Os fatos dela não achariam linha na junção. O que acontece com uma linha da origem sem correspondência?
diagnosis-unknown-row = Em { $date }, { $table } tem uma linha para { $who }, que não deveria ter nenhuma. Você a inseriu, ou ela já estava lá?
diagnosis-other-row-changed = A sua alteração também atingiu { $who }, que o enunciado não menciona. Todos os comandos estão limitados à chave certa?
diagnosis-missing-customer-deleted = { $who } não está na extração de { $date }, e a sua carga removeu essa chave de { $table }. Os fatos antigos dela ficariam sem linha. Uma chave ausente deve ficar como está.
diagnosis-missing-customer-closed = { $who } não está na extração de { $date }, e a sua carga fechou a versão atual dessa chave. Aqui, uma chave ausente deve ficar como está, senão ela some dos relatórios sobre o presente.
diagnosis-missing-customer-changed = { $who } não está na extração de { $date }, e a sua carga alterou as linhas dessa chave. Uma chave ausente deve ficar como está. O que os seus comandos fazem quando não encontram linha na origem?
diagnosis-delete-missed = { $who } não está mais na origem em { $date }, e { $table } ainda mostra essa chave como atual. Ela seria contada nos relatórios sobre o presente.
diagnosis-return-missed = { $who } volta à origem em { $date } e não tem versão atual. Essa chave sumiria dos relatórios sobre o presente. Como você trata uma chave cujas versões estão todas fechadas?
diagnosis-duplicates-not-resolved = A carga de { $date } traz várias linhas para { $who }, e { $table } termina com { $got ->
        [0] 0 linhas
        [one] { $got } linha
       *[other] { $got } linhas
    } para essa chave, em vez de { $wanted }. As junções multiplicariam os fatos dela. Quais dessas linhas contam?
diagnosis-wrong-duplicate-kept = { the-cell } A carga traz várias linhas para essa chave. Qual é a mais recente?
diagnosis-change-between-loads-lost = { $who } mudou mais de uma vez antes da carga de { $date }, e { $table } tem { $got } das { $wanted } versões. Um relatório sobre o período intermediário sairia errado.
diagnosis-late-change-missed = A carga de { $date } traz uma mudança de { $who } mais antiga que outra já carregada, e a sua carga a descartou. Os relatórios sobre esse período continuam errados.
diagnosis-late-change-misplaced = A carga de { $date } traz uma mudança de { $who } mais antiga que outra já carregada, e ela não foi parar no lugar que a data indica. A última linha a chegar nem sempre é a mais recente.
diagnosis-duplicate-version = Em { $date }, { $table } recebeu a mesma linha de { $who } mais de uma vez. Toda junção contaria em dobro os fatos dessa chave. A sua junção pode encontrar mais de uma linha, ou duas etapas podem inseri-la?
diagnosis-duplicate-row = Depois de { $date }, { $table } tem { $got } linhas para { $who }. Ela deve guardar uma linha por chave, e toda junção passaria a multiplicar os fatos dela.
diagnosis-row-lost = Depois de { $date }, { $table } não tem nenhuma linha para { $who }. Os fatos dessa chave não achariam nada na junção.
diagnosis-two-current-rows = Depois de { $date }, { $who } tem { $open } linhas atuais ({ $current }). Os relatórios sobre o presente contariam essa chave duas vezes. Você fecha uma versão em todos os casos em que abre outra?
diagnosis-no-current-row = Depois de { $date }, { $who } não tem linha atual ({ $current }): uma versão foi fechada e nenhuma foi aberta. Essa chave sumiria dos relatórios sobre o presente. O que a etapa de inserção consegue enxergar, e o que ela deixa passar?
diagnosis-flag-disagrees = Depois de { $date }, uma linha de { $who } tem um { $flag } que contradiz o seu { $end }. Um relatório pelo indicador e outro pelas datas dariam resultados diferentes. Você grava os dois?
diagnosis-flag-still-disagrees = Uma linha de { $who } tem um { $flag } que contradiz o seu { $end }, como antes de o seu SQL ser executado. A sua atualização alcança essa linha?
diagnosis-history-lost = Depois de { $date }, { $table } tem só { $got } das { $wanted } linhas de { $who }. Uma versão se perdeu, então os relatórios sobre o passado mudariam.
diagnosis-history-rewritten = { the-cell } O passado dessa versão já estava consolidado, então os relatórios de ontem agora sairiam diferentes. Quais linhas e colunas a sua atualização alcança?
diagnosis-extra-version = Depois de { $date }, { $table } tem { $got ->
        [one] { $got } linha
       *[other] { $got } linhas
    } para { $who }, mas deveria ter { $wanted }. O histórico mostra uma mudança que nunca aconteceu.
diagnosis-needless-version = Nada mudou para { $who } em { $date }, e a sua carga criou uma nova versão. A tabela cresceria a cada carga, e as contagens de mudanças sairiam erradas. Você compara antes de gravar?
diagnosis-null-seen-as-change = Nada mudou para { $who } em { $date }, e a sua carga criou uma nova versão. A coluna { $column } é NULL nos dois dias. A sua comparação considera NULL igual a NULL?
diagnosis-compared-with-old-version = Nada mudou para { $who } em { $date }, e a sua carga criou uma nova versão. Essa chave tem uma versão mais antiga com outros valores. Com qual versão você compara a origem?
diagnosis-untracked-column-versioned = { the-change }, e a sua carga criou uma nova versão. Aqui, uma mudança só nessa coluna não cria versão, então as contagens de mudanças ficariam altas demais.
diagnosis-open-end-convention = { the-cell } É assim que { $table } marca uma versão ainda aberta, e os relatórios dependem disso.
diagnosis-end-date-convention = { the-cell } Há duas convenções: uma versão termina no dia em que a seguinte começa, ou na véspera. Esta linha segue uma, e { $table } deve seguir a outra. Com as duas misturadas, um dia se perde ou é contado duas vezes.
diagnosis-fixed-date = { the-cell } A sua carga grava essa mesma data em qualquer dia. De onde a data deveria vir?
diagnosis-backdated-start = { the-cell } Alguns data warehouses começam a primeira versão em um passado distante, mas aqui os relatórios mostrariam a chave antes de ela existir.
diagnosis-wrong-start-date = { the-cell } Um relatório sobre um momento entre as duas datas pegaria a versão errada.
diagnosis-wrong-end-date = { the-cell } Isso deixa uma lacuna ou uma sobreposição, em que um relatório não encontra versão nenhuma ou encontra duas.
diagnosis-wrong-change-date = { the-cell } Um relatório de mudanças recentes sairia errado.
diagnosis-needless-change-date = { the-cell } Nenhuma das colunas que definem essa data mudou, então um relatório de mudanças recentes listaria essa chave por engano.
diagnosis-original-overwritten = { the-cell } Uma coluna do Tipo 0 mantém o primeiro valor, mesmo que seja NULL. Agora os relatórios pelo valor original mudariam.
diagnosis-previous-on-new-customer = { the-cell } Essa chave é nova, então nada mudou para ela ainda.
diagnosis-previous-lost = { the-cell } O valor da coluna correspondente não mudou, então o valor anterior dela tinha de ficar. Um relatório de antes e depois ficou sem ele.
diagnosis-previous-not-kept = { the-cell } A coluna deve guardar o valor que acabou de ser substituído, senão um relatório de antes e depois sai errado. De que lado você o copia, e quando?
diagnosis-old-value-carried = { the-cell } A nova versão manteve o valor antigo, e os relatórios o mostrariam como atual. De onde a nova linha tira essa coluna?
diagnosis-stale-current-value = { the-cell } Essa coluna guarda o valor mais recente em todas as versões, senão um relatório "como é" divide uma chave em duas. Quais versões você atualiza?
diagnosis-value-not-overwritten = { the-cell } O valor antigo não foi sobrescrito. { stale-reports }
diagnosis-null-and-empty-confused = { the-cell } Um texto vazio é um valor, e NULL é a falta de valor. Uma contagem de valores ausentes agora sairia errada.
diagnosis-wrong-value = { the-cell } Confira qual valor vai para qual coluna.
diagnosis-rerun-changes-data = A sua carga acerta em { $date }, mas uma segunda execução com os mesmos dados altera { $table } de novo. Reexecutar o job corromperia o histórico. Cada comando decide com base em uma diferença real entre a origem e a dimensão?
diagnosis-source-changed = O seu SQL alterou { $table } em { $date }. Essa tabela é só para leitura: outros jobs, e uma segunda execução, precisam dela como estava.
diagnosis-not-atomic = Se a conexão cair depois do comando da linha { $line }, { $table } fica alterada pela metade, e é assim que todos a veem. O que faz vários comandos valerem como um só?
diagnosis-open-transaction = O seu script termina com uma transação ainda aberta. Em seguida a conexão se fecha, e tudo o que foi feito desde o BEGIN é desfeito.
diagnosis-surrogate-key-changed = A linha em que { $column } era { $old } agora tem outra chave. Os fatos que guardam a chave antiga não apontariam para nada, ou apontariam para a linha errada.
diagnosis-not-built = Depois da sua resposta, "{ $sql }" falha: { $error }

subject-query = A sua consulta
subject-table = { $table }
the-counts = { $subject } retorna { $got ->
        [0] 0 linhas
        [one] { $got } linha
       *[other] { $got } linhas
    } em vez de { $wanted }.
diagnosis-authored = { $text }
diagnosis-depends-on-order = { $subject } dá o resultado certo ou errado conforme a ordem das linhas, que nenhum data warehouse garante. Uma linha pode casar com várias, ou duas linhas podem empatar?
with-bulk-note = { $diagnosis } As mudanças de um dia chegam a { $table } em um DELETE, um UPDATE e um INSERT. Cada um pode atingir várias linhas, e o UPDATE pode salvar uma linha do jeito que estava.
diagnosis-no-result = O seu script não retorna linhas para conferir. Termine-o com uma consulta.
diagnosis-wrong-columns = A sua consulta retorna as colunas { $found }. O enunciado pede { $expected }.
diagnosis-wrong-order = { $subject } retorna as linhas certas, mas não na ordem que o enunciado pede.
diagnosis-fits-only-the-example = { $subject } acerta no exemplo, mas retorna as mesmas linhas seja qual for o conteúdo das tabelas. É preciso lê-las.
diagnosis-boundary-day = { $subject } só erra aqui porque uma versão começa ou termina a até um dia da data examinada. Os totais sairiam errados em torno de cada mudança. Qual lado de um limite conta, e a que hora do dia?
diagnosis-rows-dropped = { the-counts } Falta { $expected }, então um relatório ficaria incompleto. Qual condição ou junção deixa essa linha de fora?
diagnosis-rows-doubled = { the-counts } { $actual } é uma linha a mais para a mesma chave, que seria contada duas vezes. Em que etapa uma linha pode virar duas?
diagnosis-extra-rows = { the-counts } { $actual } não deveria estar ali. Qual condição deveria deixar essa linha de fora?
diagnosis-wrong-values = { $subject } dá { $actual } onde deveria dar { $expected }. A diferença está em { $columns }. A partir de quais linhas isso é calculado, e como?
diagnosis-row-not-written = Falta em { $subject } a linha { $expected }. Qual comando deveria gravá-la, e ele alcança este caso?
diagnosis-row-not-due = { $subject } tem uma linha a mais: { $actual }. Qual comando a grava, e deveria gravá-la neste caso?
diagnosis-row-written-wrong = { $subject } tem { $actual } onde deveria ter { $expected }. A diferença está em { $columns }. Qual comando grava ali, e quais linhas ele alcança?
diagnosis-missed-in-part = { the-change }. Sua carga gravou isso, mas deixou { $actual } em { $cell }{ which-version }, onde deveria estar { $expected }. Com valores comuns ela acerta. O que suas comparações e expressões fazem com os valores deste caso?
diagnosis-new-customer-sometimes = { $who } aparece pela primeira vez em { $date }, e sua carga não o adicionou a { $table }, embora adicione chaves novas em casos mais simples. Seus fatos não achariam linha para a junção. O que mais há neste histórico, e como isso afeta sua condição?
diagnosis-end-time-convention = { the-cell } Há duas convenções: uma versão termina no instante em que a seguinte começa, ou logo antes. Esta linha segue uma, e { $table } deve seguir a outra. Com as duas misturadas, um instante se perde ou é contado duas vezes.

diagnosis-clock-read-twice = Em { $date }, uma versão de { $who } termina { $milliseconds } ms antes de a seguinte começar. Um fato nessa lacuna não encontraria versão nenhuma. O tempo passa entre dois comandos: leia o relógio uma só vez e use esse valor nos dois.
diagnosis-clock-overlap = Em { $date }, uma versão de { $who } termina { $milliseconds } ms depois de a seguinte começar. Um fato nessa sobreposição seria contado duas vezes. O tempo passa entre dois comandos: leia o relógio uma só vez e use esse valor nos dois.
diagnosis-clock-has-moved = { $subject } só daria o resultado certo em { $date } se o tempo parasse. Cada comando lê um horário posterior, e por isso não encontra o que um comando anterior gravou. Leia o relógio uma só vez e use esse valor em todos.
diagnosis-hash-collision = { $subject } dá o resultado errado quando { $old } e { $new } se encontram, porque o seu hash, do modo como é usado, é o mesmo para os dois. Uma mudança real se perderia para sempre. Quantos valores diferentes um hash tão curto pode ter?
diagnosis-symbol-in-text = { $subject } dá o resultado errado com o texto { $text }, mas não com palavras simples. Os símbolos dele são caracteres comuns. Você usa um valor como padrão, como faz o LIKE, ou retira caracteres dele?
diagnosis-relies-on-key-order = { $subject } só dá o resultado certo enquanto as chaves substitutas crescem com o tempo. Aqui uma versão mais antiga tem a chave maior, como depois de uma recarga ou de uma mudança atrasada. Quais colunas dizem quando uma versão valia?
diagnosis-fraction-lost = { $subject } dá o resultado certo com segundos inteiros, e errado com um horário como { $time }. Uma conversão ou uma função corta ou arredonda um horário, ou um intervalo termina em um segundo inteiro?
diagnosis-far-date = { $subject } dá o resultado certo com datas mais próximas, e errado com { $time }. Uma data fixa faz o papel de “sem fim” ou de “sem início”? Teste o próprio limite aberto, e nenhuma data ficará além dele.
diagnosis-text-cut = { the-cell } Parte do texto se perdeu, e ele já não corresponde à origem. Uma conversão, uma variável curta ou uma função o corta ou retira os espaços dele?
diagnosis-latest-duplicate-missed = { the-change }, e a sua carga não percebeu. A carga traz várias linhas para esta chave. Qual é a mais recente?

diagnosis-key-column-ignored = { $subject } sai errada em { $date } quando { $first } e { $second } aparecem juntas, e certa quando as chaves não têm parte em comum. As duas diferem só em { $columns }, e uma é tomada pela outra. Toda junção, subconsulta e PARTITION BY usa a chave inteira?
diagnosis-keys-run-together = { $subject } sai errada em { $date } quando { $first } e { $second } aparecem juntas, e certa com outras chaves. Com as partes emendadas, as duas ficam { $text }. Você associa por cada coluna da chave, ou por algo feito a partir delas?
diagnosis-keys-confused = { $subject } sai errada em { $date } quando { $first } e { $second } aparecem juntas, e certa com chaves menos parecidas. Você associa as chaves exatamente como são, sem conversão, padrão nem função?
diagnosis-key-mishandled = { $subject } sai errada em { $date } com { $first }, e certa com uma chave mais comum. Uma conversão, uma variável ou uma função altera a chave no caminho?
diagnosis-compared-before-cleaning = Em { $date }, a sua carga criou uma versão desnecessária de { $who }. Na origem, { $source } é { $raw }, que { $table } guarda corretamente como { $stored }. Você compara o valor como ele chega, ou como você o guarda?
diagnosis-flag-wrong = { the-cell } Um relatório sobre o presente pegaria as linhas erradas.
diagnosis-flag-unknown = Depois de { $date }, { $flag } é { $written } em uma linha de { $who }. Precisa ser exatamente { $yes } ou { $no }, ou um relatório que testa esses valores pode perder a linha.
diagnosis-new-row-not-current = Depois de { $date }, { $who } tem uma linha nova, mas nenhuma atual ({ $current }). Essa chave sumiria dos relatórios sobre o presente. O que a sua inserção grava ali, e algum comando posterior fecha também a linha nova?
diagnosis-overwritten-in-place = { the-change }, e { $table } agora tem o valor novo no lugar do antigo. Uma mudança nessa coluna deve criar uma nova versão. Sem a antiga, os relatórios sobre o passado mudariam.
diagnosis-row-not-deleted = { $who } não está mais na origem em { $date }, e { $table } ainda tem a sua linha. Os relatórios a contariam.
diagnosis-ignored-column-changed = { the-cell } Uma mudança nessa coluna deve ser ignorada até a próxima versão. Qual das suas atualizações a altera?
with-rerun-cell = { $diagnosis } Aqui, a segunda execução mudou { $cell } de { $who }{ which-version } de { $expected } para { $actual }.
with-rerun-rows = { $diagnosis } Aqui, a segunda execução levou o número de linhas de { $who } de { $wanted } para { $got }.
diagnosis-surrogate-key-not-unique = Duas linhas têm { $value } em { $column }. Não daria para saber para qual delas um fato aponta. Cada linha nova recebe o seu próprio valor, mesmo quando várias chegam na mesma carga?
diagnosis-surrogate-key-null = Uma linha de { $who } tem NULL em { $column }. Nenhum fato poderia apontar para ela.
diagnosis-missed-return-in-place = { the-change }, um valor que já teve antes, e a sua carga não percebeu. { stale-reports } Você compara a origem só com o valor atual?
diagnosis-null-not-written = { the-change }, e a sua carga não percebeu. { stale-reports } Qual é o resultado de uma comparação quando um dos lados é NULL, e a sua atualização grava um NULL como ele é?
with-missing-keys-note = { $diagnosis } Se o desenho diz o contrário do que você quer, corrija o que ele diz das chaves ausentes: a falha está então nos casos que a sua carga trata de outro modo.
with-needless-version-note = { $diagnosis } Se sim, cada coluna é comparada com aquela em que é gravada, e cada execução começa com as tabelas de trabalho vazias?
diagnosis-version-not-made = Em { $date }, { $who } deveria ganhar uma versão nova, e { $table } não a recebeu. O que conta como mudança aqui?
diagnosis-row-added-for-delete = { $who } saiu da origem em { $date }, e { $table } tem { $got } linhas dessa chave em vez de { $wanted }. É mais do que esta tabela guarda para uma exclusão.
diagnosis-wrong-case = { the-cell } Só as maiúsculas diferem, e um texto é gravado exatamente como foi escrito.
diagnosis-other-value = { the-cell } De onde essa coluna tira o valor?
diagnosis-boundary-date = { $subject } só erra aqui porque uma versão começa ou termina a até um dia da data examinada. Os totais sairiam errados em torno de cada mudança. Os dias em que uma versão começa e termina pertencem a ela?
diagnosis-should-stay-open = Depois de { $date }, { $who } não tem linha atual ({ $current }), embora a última versão devesse estar aberta. Essa chave sumiria dos relatórios sobre o presente. Quais linhas a sua atualização alcança, e o que ela grava nelas?
diagnosis-two-left-open = Depois de { $date }, { $who } tem { $open } linhas atuais ({ $current }). Os relatórios sobre o presente contariam essa chave duas vezes. Qual delas deveria ter um fim, e a sua atualização lhe dá um?
diagnosis-row-not-asked-for = { $who } aparece pela primeira vez em { $date }, e o seu SQL inseriu uma linha dessa chave em { $table }. Este enunciado não pede linha para uma chave nova.
diagnosis-version-of-passing-row = A carga de { $date } traz várias linhas para { $who }, e o número de versões dessa chave em { $table } é { $got } em vez de { $wanted }. A contagem de mudanças ficaria alta demais. Quais dessas linhas contam?
