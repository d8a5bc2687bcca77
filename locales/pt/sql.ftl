# What the SQL engine says. Names, values and SQL are passed in and are never translated.

unsupported = O playground não consegue executar isto: { $construct }. É bem possível que seja SQL válido.
internal = O playground falhou neste comando. O erro é nosso, e não seu ({ $detail }).
too-many-digits = O playground não consegue executar isto: seria preciso um decimal com mais de 28 dígitos.
other-dialect = O { $dialect } não tem { $construct }.
empty-script = Não há SQL para executar. Escreva um comando primeiro.

## Help that follows an error

write-instead = Aqui você escreveria: { $sql }
did-you-mean = Você quis dizer { $name }?
did-you-mean-case = Você quis dizer { $name }? Em um nome entre aspas duplas, maiúsculas e minúsculas precisam coincidir.
in-other-database = Há uma no banco { $other }, mas o banco atual é { $current }. Há um USE errado, ou falta um?
quotes-make-names = Aspas duplas indicam um nome. Para um texto, escreva '{ $text }'.
use-alias = Aqui a tabela tem o alias { $alias }, então use esse nome.
window-use-qualify = Para filtrar por ela, use QUALIFY.
window-use-subquery = Calcule-a em uma subconsulta e filtre do lado de fora.
identity-given-help = Deixe a coluna de fora, ou permita o valor com { $sql }.
syntax-semicolon = Falta um ponto e vírgula antes disso?
limit-join-help = Alguma junção está sem condição?
limit-recursion-help = A consulta recursiva chega a terminar?

## Limits

limit-script = O script tem mais de { $most } bytes, que é o limite do playground.
limit-nesting = Há parênteses ou blocos aninhados em mais de { $most } níveis, que é o limite do playground.
limit-operators = Este comando tem mais de { $most } operadores, que é o limite do playground.
limit-depth = Isto tem mais de { $most } níveis de profundidade, que é o limite do playground.
limit-tables = No playground, um FROM pode juntar no máximo { $most } tabelas.
limit-rows = Isto geraria mais de { $most } linhas, que é o limite do playground.
limit-work = Isto exige mais processamento do que o playground permite ({ $most } passos).
limit-text = Isto geraria um texto com mais de { $most } bytes, que é o limite do playground.
limit-calls = As chamadas entre procedimentos, views ou tasks passam de { $most } níveis. Algum deles chama a si mesmo?
limit-task-runs = Adiantar tanto o relógio executaria tasks mais de { $most } vezes. Adiante menos, ou suspenda uma task.

## Syntax

syntax = Erro de sintaxe em { $found }: esperava-se { $expected }.
syntax-ends-early = O comando termina cedo demais: esperava-se { $expected }.
syntax-wanted =
    { $what ->
        [a-statement] um comando, como SELECT ou UPDATE
        [an-expression] um valor ou uma coluna
        [identifier] um nome
        [end] o fim
        [end-of-statement] o fim do comando
        [semicolon] o fim do comando
        [a-data-type-name] um tipo
       *[other] { $text }
    }
syntax-other = Erro de sintaxe: { $detail }.
syntax-unclosed = As aspas ou o comentário que se abrem aqui nunca são fechados.
semicolon-before = Em T-SQL, o comando antes de { $word } deve terminar com ponto e vírgula.
merge-semicolon = Em T-SQL, um MERGE deve terminar com ponto e vírgula.
alone-in-batch = Este CREATE deve ficar sozinho no lote. Ponha uma linha GO antes dele e outra depois.
go-alone = GO deve ficar sozinho na linha, sem ponto e vírgula.
variable-needs-at = O nome de uma variável começa com @, como em @{ $name }.
exec-argument = Um argumento de EXEC deve ser uma constante ou uma variável. Guarde antes a expressão em uma variável.
replace-or-keep = OR REPLACE e IF NOT EXISTS se contradizem. Fique com um deles.
needs-returns = Um procedimento do Snowflake precisa de uma cláusula RETURNS.
bad-object-name = Isto não é o nome de um objeto. Um nome tem no máximo três partes: database.schema.table.
quoted-alias = Aspas simples indicam um texto. Um alias vai entre aspas duplas, ou sem aspas.

## Names

unknown-object = Não existe tabela nem view chamada { $name }.
unknown-column = Não existe coluna chamada { $name } aqui.
unknown-qualifier = Nenhuma tabela se chama { $name } nesta parte do comando.
unknown-variable = Não existe variável chamada { $name } aqui.
unknown-schema = Não existe banco de dados nem schema chamado { $name }.
unknown-procedure = Não existe procedimento chamado { $name }.
unknown-savepoint = Não existe savepoint chamado { $name }.
unknown-type = Não existe tipo chamado { $name }.
unknown-window = Não existe janela chamada { $name }.
nothing-to-drop = Não existe nada chamado { $name } para remover.
wrong-object = { $name } é um objeto do tipo { $found }, e não { $wanted }.
already-exists = { $name } já existe.
ambiguous-column = { $name } pode ser { $first } ou { $second }. Indique qual.
ambiguous-output = { $clause } { $name } pode se referir a mais de uma coluna selecionada.
variable-or-column = { $name } é ao mesmo tempo uma variável e uma coluna. Renomeie a variável, ou indique a tabela da coluna.
repeated-name = O nome { $name } é usado duas vezes.
repeated-table = Duas tabelas se chamam { $name } aqui. Dê um alias a uma delas.
alias-columns = { $name } recebe { $found ->
        [one] { $found } nome de coluna
       *[other] { $found } nomes de coluna
    }, mas tem { $expected ->
        [0] 0 colunas
        [one] { $expected } coluna
       *[other] { $expected } colunas
    }.
no-such-position = { $clause } { $position }: a lista do SELECT não tem essa posição.
star-without-table = * precisa de uma tabela depois de FROM.

## Types

type-mismatch = { $first } e { $second } não são compatíveis em { $place }. Converta um deles.
no-operator = Não existe operador para { $left } { $sign } { $right }.
argument-types = { $name } não aceita estes argumentos: ({ $types }).
cannot-cast = Não é possível converter { $from } em { $to }.
cannot-store = Um valor do tipo { $from } não pode ser gravado em { $to }.
not-a-condition = Aqui é preciso uma condição, e isto é um valor do tipo { $ty }.
condition-as-value = Em T-SQL, uma condição não é um valor.
bad-digits = Um decimal tem de 1 a 38 dígitos, e não pode ter mais casas decimais do que dígitos.
bad-length = O comprimento deve ser de 1 a { $most }.
unit-unquoted = O primeiro argumento de { $name } é uma palavra como day, sem aspas.
part-of-date = Uma DATE não tem horas, minutos nem segundos. Converta-a primeiro para um tipo com hora.

## Queries

not-grouped = { $name } deve estar no GROUP BY, ou dentro de uma função de agregação como SUM ou MAX.
aggregate-not-allowed = Uma função de agregação não é permitida em { $clause }.
window-not-allowed = Uma função de janela não é permitida em { $clause }.
not-an-aggregate = { $name } não é uma função de agregação, então não aceita DISTINCT, FILTER nem ORDER BY.
needs-over = { $name } precisa de uma cláusula OVER.
window-overridden = A janela { $name } já define como as linhas são particionadas ou ordenadas.
window-positive = Este argumento de uma função de janela deve ser 1 ou mais.
frame-backwards = Este frame da janela termina antes de começar.
range-needs-one-key = RANGE com deslocamento exige exatamente uma expressão no ORDER BY.
qualify-needs-window = QUALIFY precisa de uma função de janela, na própria cláusula ou na lista do SELECT.
order-not-selected = Com DISTINCT, o ORDER BY só pode usar o que foi selecionado.
distinct-on-order = O ORDER BY deve começar pelas expressões do DISTINCT ON.
ties-need-order = WITH TIES precisa de um ORDER BY.
negative-count = A quantidade em { $clause } não pode ser negativa nem NULL.
set-columns = As duas consultas devem ter o mesmo número de colunas, mas têm { $left } e { $right }.
subquery-columns = Os dois lados devem ter o mesmo número de valores, mas têm { $expected } e { $found }.
subquery-rows = Esta subconsulta representa um único valor, mas retornou mais de uma linha.
lateral-join-kind = Uma subconsulta lateral não pode ficar à direita de uma junção RIGHT ou FULL.
into-in-subquery = INTO só é permitido no SELECT mais externo.
needs-query = Aqui é preciso uma consulta.
view-changed = A view não tem mais as colunas com que foi criada. Crie-a de novo.
series-step = O passo não pode ser zero.

## Writes

value-count = O número de valores ({ $found }) é diferente do número de colunas ({ $expected }).
not-writable = Não é possível gravar em { $name }: esse objeto não é formado por colunas simples de uma única tabela.
set-other-table = { $name } não é uma coluna da tabela que está sendo gravada.
write-in-query = Um INSERT, UPDATE, DELETE ou MERGE não pode aparecer aqui.
write-gives-no-rows = Esta gravação não tem RETURNING nem OUTPUT, então não retorna linhas para ler.
identity-given = { $column } é uma coluna de identidade, preenchida automaticamente.
identity-needed = Enquanto IDENTITY_INSERT estiver ativado, é preciso informar um valor para { $column }.
no-identity = { $table } não tem coluna de identidade.
arbitrary-match = Linha { $line }: uma linha da tabela casou com várias linhas da origem, com valores diferentes. Uma delas foi usada, e um data warehouse real pode usar qualquer uma.
identity-update = { $column } é uma coluna de identidade, que não pode ser atualizada.
merge-needs-when = Um MERGE precisa de pelo menos uma cláusula WHEN.
merge-unreachable = Este WHEN nunca se aplica: um anterior do mesmo tipo não tem condição.
merge-action-twice = Em T-SQL, cada tipo de WHEN só pode ter um UPDATE, um DELETE e um INSERT.
merge-twice = Mais de uma linha da origem alteraria a linha ({ $row }). Deixe na origem uma só linha por chave de junção.
conflict-twice = Duas das novas linhas têm a mesma chave, então ON CONFLICT alteraria uma linha duas vezes.
conflict-target = ON CONFLICT deve indicar as colunas de uma chave primária ou de um índice único da tabela.
not-null = A coluna { $column } de { $table } é NOT NULL, e isto a deixaria NULL.
duplicate-key = { $table } teria duas linhas com ({ $columns }) = ({ $values }), que deve ser único.
duplicate-index-key = { $table } teria duas linhas com ({ $columns }) = ({ $values }), o que um índice único proíbe.
check-failed = A linha ({ $row }) viola o CHECK ({ $check }) de { $table }.
foreign-key = { $table } teria ({ $columns }) = ({ $values }), sem linha correspondente em { $parent }.

## Values

division-by-zero = Divisão por zero.
out-of-range = { $value } não cabe em { $ty }.
number-overflow = O resultado é grande demais para o tipo dele.
date-out-of-range = O resultado não é uma data que exista.
too-long = { $value } é longo demais para { $ty }.
unreadable = { $value } não é um { $ty } válido.
unreadable-date = { $value } não é um { $ty } válido. As datas são escritas assim: '2026-03-15'.
negative-length = Um comprimento não pode ser negativo.
outside-domain = A função não tem resultado para este argumento.
pattern-escape = Um padrão de LIKE não pode terminar com o caractere de escape.

## Objects

no-columns = Uma tabela precisa de pelo menos uma coluna.
column-needs-name = A coluna { $position } não tem nome. Dê um nome a ela com AS.
column-needs-type = A coluna { $name } precisa de um tipo.
second-primary-key = Uma tabela só pode ter uma chave primária.
reference-needs-key = Uma chave estrangeira deve referenciar a chave primária ou colunas únicas de { $table }.
still-needed = { $by } ainda depende de { $name }.

## Transactions and scripts

no-transaction = Não há transação aberta.
transaction-open = Já há uma transação aberta.
transaction-aborted = Um erro anterior abortou esta transação. Nada mais é executado até o ROLLBACK.
transaction-doomed = Um erro anterior invalidou esta transação. Ela só pode ser desfeita.
transaction-in-block = Um bloco não pode fazer isto com a transação em que é executado.
transaction-unbalanced = Um procedimento deve encerrar todas as transações que inicia, e nenhuma outra.
procedure-arguments = Os argumentos não correspondem a { $name }({ $parameters }).
no-destination = Dentro de um bloco, as linhas de uma consulta precisam de um destino. Use SELECT … INTO, ou PERFORM.
assign-and-select = Um mesmo SELECT não pode atribuir variáveis e retornar linhas.
no-row = A consulta não retornou nenhuma linha, e era preciso exatamente uma.
several-rows = A consulta retornou mais de uma linha, e só uma cabe nas variáveis.
raised = { $text }
raised-message = { $text }
throw-number = O número passado a THROW deve ser 50000 ou mais.
nothing-to-raise = Nenhum erro está sendo tratado aqui, então não há o que relançar.

## Streams and tasks

stream-orphaned = Não é possível ler o stream { $name }: a tabela dele, { $table }, foi removida ou substituída. Crie o stream de novo.
stream-stale = O stream { $name } está obsoleto (stale): nada o consumiu por mais de { $days } dias. Crie-o de novo.
task-schedule = '{ $text }' não é um agendamento. Escreva '5 MINUTES' (de 10 segundos a 8 dias) ou 'USING CRON 0 2 * * * UTC'.
task-child-schedule = Uma task que roda depois de outra (AFTER) não pode ter agendamento próprio.
task-needs-schedule = Uma task precisa de SCHEDULE, WHEN ou AFTER para ser ativada. EXECUTE TASK a executa uma vez.
task-root-running = Suspenda a task raiz { $name } antes de acrescentar ou alterar uma task que roda depois dela.
task-is-child = EXECUTE TASK inicia uma task raiz. Esta roda depois de outra.
task-cycle = Estas tasks ficariam esperando uma pela outra.

## Workspaces

workspace-damaged = Este não é um arquivo de workspace, ou está danificado ({ $detail }). Ele não foi alterado.
workspace-newer = Este workspace tem o formato { $found }, e esta versão conhece o formato { $known }. Ele não foi alterado.
reserved-word =
    { $word } é uma palavra reservada em { $dialect }. Escolha outro nome ou coloque-o { $quote ->
        [backtick] entre crases
       *[other] entre aspas duplas
    }.
recursion-depth = A consulta recursiva passou de { $most } rodadas. { $sql } remove esse limite.
sequence-ended = A sequência chegou ao seu MINVALUE ou MAXVALUE.
computed-given = { $column } é calculada a partir de outras colunas, então não pode receber um valor.
add-brackets = Acrescente parênteses para mostrar qual operador vem primeiro.
part-of-time = Um TIME não tem dia, mês nem ano.
