# The page. The engine's own sentences are under locales/.
# Portuguese counts 0 as "one", so a count that can be zero has a [0] variant.

## Around every view
views = Seções
course = Curso
compare = Comparar os tipos
sandbox = Sandbox
review = Revisar uma carga
audit = Auditar uma dimensão
studio = Criar um exercício
to-review = Revisão
to-audit = Auditoria
language = Idioma
theme = Alternar entre claro e escuro
loading = Carregando…
retry = Tentar de novo
offline = Você está sem conexão. As lições estão disponíveis em: { $languages }. Em outro idioma, só os botões e as mensagens são traduzidos até a conexão voltar.
offline-no-copy = Você está sem conexão, e este navegador ainda não tem uma cópia do curso. Outras lições e outros idiomas precisam de conexão.
not-found = Não há lição em { $path }.
unreachable = Não foi possível carregar { $path }. A conexão caiu?
refused-by-host = Não foi possível carregar { $path }: o servidor responde, mas não deixa esta página ler o arquivo. Confira o endereço, e se o servidor envia o cabeçalho CORS Access-Control-Allow-Origin: *.
refused-by-page = Não foi possível carregar { $path }: a Content-Security-Policy desta página não permite.
not-a-lesson = { $path } não é uma lição.
engine-unreachable = Não foi possível carregar o motor SQL. A conexão caiu? O seu rascunho está a salvo, então tente de novo.
engine-blocked = A política de segurança desta página impede o motor SQL de iniciar.
engine-crashed = O motor SQL ficou sem memória ou falhou, e foi reiniciado. O seu rascunho e as tabelas estão como antes.
engine-panicked = O motor SQL falhou, e foi reiniciado. O erro é nosso, e não seu. O seu rascunho e as tabelas estão como antes. ({ $detail })
engine-stopped = Interrompido. O seu rascunho e as tabelas estão como antes.
rows-gone = Estas linhas não estão mais disponíveis. Execute o script de novo.
file-unreadable = Não foi possível ler um arquivo. Ele pode ter sido alterado ou movido depois que você o escolheu, então escolha-o de novo.
dialect-unknown = “{ $name }” não é um dialeto do playground. Os dialetos são: { $known }.
copy = Copiar
copied = Copiado.
copy-denied = Esta página não tem permissão para usar a área de transferência. Selecione o texto e copie-o.

## Storage
storage-blocked = Os rascunhos e o progresso não são salvos aqui, porque esta página não tem permissão para usar o armazenamento do navegador.
storage-full = O armazenamento do navegador está cheio, então o seu trabalho mais recente não foi salvo. Exporte-o para não perdê-lo.
tables-unsaved = O armazenamento do navegador está cheio ou bloqueado, então as tabelas mais recentes do sandbox só duram enquanto esta página estiver aberta. Exporte-as para não perdê-las.
tables-gone = Estas tabelas não estão mais no armazenamento do navegador. Procure outras em “Tabelas anteriores”, ou apague as tabelas para recomeçar.
storage-unreadable = Não é possível abrir o conteúdo salvo como { $key }, e as alterações nele não são salvas. { $why }
stored-damaged = Ele está danificado ou não foi gravado pelo playground, e foi deixado como está.
stored-newer = Ele foi gravado por uma versão mais recente do playground, e foi deixado como está.
link-unreadable = Não é possível abrir a resposta contida neste link. { $why }
kept-here = Os seus rascunhos e o seu progresso ficam neste navegador, e nada é enviado daqui. Para levá-los a outro ou entregá-los a um professor, exporte-os para um arquivo.
hand-in = Entregar
learner-name = Seu nome (para entregar)
export-text = Nenhum arquivo foi salvo?
export-text-help = Este é o texto do arquivo. Copie-o para um arquivo cujo nome termine em .json e entregue esse arquivo.
export = Exportar meu trabalho
import = Importar um arquivo
imported = O seu trabalho foi importado.
import-of = O arquivo traz o nome “{ $name }”. O seu não foi alterado.
import-refused = Não é possível importar { $file }. { $why }
import-conflicts = O seu progresso foi importado. { $count ->
        [one] Um rascunho do arquivo difere do que está aqui, que foi mantido.
       *[other] { $count } rascunhos do arquivo diferem dos que estão aqui, que foram mantidos.
    }
import-replace = Usar os rascunhos do arquivo
import-other-tables = As tabelas do sandbox no arquivo diferem das que estão aqui, que foram mantidas. As do arquivo estão no sandbox, em “Tabelas anteriores”.
import-replace-tables = Usar as tabelas do arquivo
import-unsaved = A importação está incompleta: o armazenamento do navegador está cheio ou bloqueado, então parte dela só dura enquanto esta página estiver aberta. Guarde o arquivo.
import-unreadable = Estas partes do arquivo estão danificadas ou são de uma versão mais recente, e ficaram de fora: { $keys }.
lms-absent = Esta página não está conectada à plataforma do seu curso, então nada do que você resolver aqui é registrado. Abra a atividade pela plataforma e trabalhe naquela janela.
lms-closed = Esta página não está mais conectada à plataforma do seu curso. O que você resolver fica neste navegador, e será registrado quando você abrir a atividade pela plataforma de novo.
lms-retrying = A plataforma do seu curso ainda não registrou o seu último acerto. Esta página continua tentando, então deixe-a aberta se puder.
lms-newer = A plataforma do seu curso tem um registro que este pacote não consegue ler, talvez de uma versão mais recente. Ele fica como está, então nada do que você resolver aqui é registrado. Avise o seu professor.

## The course map
headline = Aprenda Slowly Changing Dimensions quebrando-as
pitch = Escreva SQL de data warehouse de verdade ou um snapshot do dbt, e veja o que acontece com o histórico. Cada resposta é testada em centenas de históricos ocultos. Se algum a quebrar, você vê o menor que faz isso.
home-review = Cole as suas tabelas e a sua carga. Deduzimos o que ela deve fazer e mostramos cada falha, com um script que a comprova.
home-audit = Solte aqui uma dimensão em CSV e veja as sobreposições, as lacunas e as linhas atuais em dobro. Nada sai do seu navegador.
home-studio = Para professores: suas tabelas e uma solução viram um exercício para compartilhar como link, site ou pacote SCORM.
class = Corrigir uma turma
home-class = Solte os arquivos dos seus alunos e receba um boletim e os erros mais comuns.
start = Começar o curso
continue-with = Continuar: { $title }
chapter-standing = Resolvidas: { $solved } de { $total }
about-minutes = cerca de { $minutes } min
about-hours = cerca de { $hours } h
about-hours-minutes = cerca de { $hours } h { $minutes } min
legend-tag = Só para esse dialeto ou ferramenta
progress = Progresso
standing = Resolvidos: { $alone } de { $total } por conta própria, { $helped } depois de ver a solução
exercises = Exercícios
quiz = Quiz
changed-since-pass = Este exercício mudou depois que você o resolveu. Verifique sua resposta de novo.
solved-alone = Resolvido por conta própria
solved-helped = Resolvido depois de ver a solução
unsolved = Ainda não resolvido

## A lesson
task = Sua tarefa
hint = Dica { $number }
block-run = Executar este SQL
block-running = Executando…
block-close = Fechar o resultado
show-solution = Mostrar a solução
use-solution = Pôr no editor
discussion = Discussão
previous = Anterior
next = Próxima
next-lesson = Próxima lição: { $title }
to-map = Voltar ao mapa do curso
question = Pergunta { $number }
choice-right = Certo.
choice-wrong = Não é essa.
quiz-score = Respostas certas: { $right } de { $total }.
quiz-wrong = Perguntas a rever: { $numbers }.
quiz-unanswered = Perguntas sem resposta: { $numbers }.

## The workbench
editor = Editor de SQL
run = Executar
run-keys = Ctrl+Enter ou Cmd+Enter
check = Verificar
stop = Parar
reset = Restaurar
dialect = Dialeto
dialect-not-offered = { $wanted } não está disponível aqui, então isto roda como { $used }.
other-drafts = Você também tem um rascunho em:
working = Processando
starting = Iniciando o motor SQL…
fetching-engine = Baixando o motor SQL completo, necessário aqui. São alguns megabytes, baixados uma única vez.
shared = Esta resposta veio de um link. O seu rascunho continua intacto, e o que você digitar aqui fica em “Rascunhos anteriores”.
shared-sandbox = Isto veio de um link, e roda em uma cópia das suas tabelas. O seu rascunho e as suas tabelas continuam intactos.
shared-keep = Usar como rascunho
shared-leave = Voltar ao meu rascunho
replaced = O seu rascunho foi substituído.
bring-back = Recuperar
earlier-drafts = Rascunhos anteriores
no-earlier-drafts = Não há outro rascunho para recuperar. Um texto restaurado, sobrescrito ou alterado em outra aba fica guardado aqui.
restore-draft = Recuperar este rascunho
earlier-elsewhere = O seu rascunho para um exercício de mesmo nome em { $course }
earlier-in-link = O seu rascunho para um exercício de mesmo nome que veio em um link
cause-reset = antes de restaurar
cause-solution = antes de pôr a solução
cause-replaced = antes de outro rascunho tomar o seu lugar
cause-file-removed = antes de remover um arquivo
cause-typed-over = antes de ser apagado ou sobrescrito
cause-other-tab = antes de uma alteração em outra aba
cause-typed-aside = digitado à parte do seu rascunho salvo
files = Arquivos
new-file = Caminho de um novo arquivo
add-file = Adicionar arquivo
remove-file = Remover arquivo
file-name = Informe um caminho terminado em .sql, .yml ou .csv, como models/customers.sql.
command = Comando do dbt
dbt-log = Saída do dbt
dbt-sql = O SQL que o dbt executou
notices = Mensagens
steps = Mostrar as tabelas depois de um comando
all-steps = Script inteiro
error-sql = Erro
error-unsupported = Sem suporte aqui
error-limit = Acima do limite
place = linha { $line }, coluna { $column }
place-in-file = { $file }, linha { $line }
look-here = Onde olhar
check-warning = Aviso
nothing-changed = As tabelas estão como antes.
share = Compartilhar
share-link = Um link para esta página com a sua resposta
embed = Incorporar
embed-script = Em uma página que permite scripts
embed-frame = Como iframe
embed-compact = Só a tarefa, sem a lição
embed-no-solution = Sem botão para a solução
open-full = Abrir no SCD Playground

## Time
clock = Relógio
plus-hour = +1 hora
plus-day = +1 dia
day = Dia { $day } de { $days }
next-day = Próximo dia
next-day-help = Mantém as tabelas como estão agora e traz as linhas do dia seguinte
first-day = Voltar ao início
started-again = Este script constrói o pipeline, por isso foi executado nas tabelas do início, no lugar do anterior. Clique em “Próximo dia” para testá-lo.
undo = Desfazer
redo = Refazer
undo-help = Desfazer e Refazer valem para os passos dados nesta aba. Os de outras abas estão em “Tabelas anteriores”.
earlier-tables = Tabelas anteriores
no-earlier-tables = As tabelas ainda não tiveram outro estado.
restore-tables = Recuperar estas tabelas
change-run = depois de uma execução
change-link = a cópia em que um link rodou
change-clock = depois de mover o relógio
change-file = depois de carregar um arquivo
change-restored = recuperadas
change-imported = importação
empty = Apagar todas as tabelas
to-example = Voltar ao exemplo

## The verdict
verdict-pass = Passou.
verdict-fail = Ainda não.
verdict-error = A sua resposta não pôde ser executada.
verdict-unsupported = O playground não consegue avaliar esta resposta.
verdict-outdated = Você editou a sua resposta depois desta verificação. Verifique de novo para avaliar a nova.
rules = Regras cumpridas: { $holding } de { $total }
rule-holds = Cumprida
rule-breaks = Não cumprida
rule-untried = Ainda não testada
rules-untried = ainda não testadas: { $count }
rules-untried-help = ○ Ainda não testadas: só podem ser avaliadas depois que a falha acima for corrigida.
counterexample = O menor histórico que quebra a resposta
step-through = Ver passo a passo
moments = Os passos deste histórico
replay-fails = O erro acontece no passo { $step }.
replay-mended = Agora a sua resposta acerta este histórico. Clique em Verificar para testá-la em todos os outros.
replay-sql = O que a verificação executa depois da sua resposta
replay-help = Abaixo estão as tabelas no passo { $step }. Edite a sua resposta e clique em Executar para testá-la neste mesmo histórico.

## Tables
result = Resultado
no-tables = Ainda não há tabelas.
rows = { $count ->
        [0] { $count } linhas
        [one] { $count } linha
       *[other] { $count } linhas
    }
download = Baixar CSV
earlier-rows = Linhas anteriores
later-rows = Linhas seguintes
kind-view = view
kind-stream = stream: linhas pendentes
kind-started-task = task: ativa
kind-suspended-task = task: suspensa
mark = Mudança
mark-inserted = Inserida
mark-changed = Alterada
mark-deleted = Excluída
mark-missing = Falta no seu resultado
mark-extra = Não deveria existir
mark-differs = Diferente
count-inserted = inseridas: { $count }
count-changed = alteradas: { $count }
count-deleted = excluídas: { $count }
count-missing = faltando no seu resultado: { $count }
count-extra = a mais: { $count }
count-differs = diferentes: { $count }
timeline = Linha do tempo das versões
as-of = Situação em { $date }
flaw-gap = Lacuna
flaw-overlap = Sobreposição:
flaw-two-current = Duas atuais:
flaw-backward = Termina antes de começar:
audit-table = Auditar
hidden-lanes =
    { $faulty ->
        [0] Chaves não desenhadas: { $count }, nenhuma com falha.
       *[other] Chaves não desenhadas: { $count }. Com falha: { $faulty }.
    }
flaw-repeated = Repetida:
flaw-flag = Indicador errado:
