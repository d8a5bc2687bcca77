# The studio.

studio-pitch = Cole suas tabelas e uma solução, e receba um exercício que verifica as respostas dos seus alunos. Seu trabalho é salvo enquanto você digita.

## The list of exercises
studio-exercises = Seus exercícios
studio-unmade = Novo exercício, { $time }
studio-without-solution = sem a solução
studio-copy = cópia { $number }
studio-new = Novo
studio-open = Abrir…
studio-delete = Excluir…
studio-delete-question = Excluir “{ $name }” deste navegador, com os rascunhos anteriores? Não dá para desfazer.
studio-delete-yes = Excluir de vez
studio-delete-no = Manter
studio-replaced = Algo foi removido ou substituído. O exercício como estava fica em “Rascunhos anteriores”.
studio-dismiss = OK
studio-remove = Remover
studio-remove-what = Remover: { $what }
studio-mend-first = Para isso, os arquivos não podem ter erros.
studio-no-form = Não há nada a mostrar aqui para um quiz, nem enquanto os arquivos tiverem um erro.

## The steps
studio-steps = Etapas
studio-next = A seguir: { $step }
studio-step-sql = SQL
studio-step-text = Texto
studio-step-example = Exemplo
studio-step-rules = Regras
studio-step-answers = Ponto de partida
studio-step-try = Experimentar
studio-step-verify = Validar
studio-step-take-away = Levar
studio-step-files = Todos os arquivos
studio-about-sql = Executamos sua solução para ver o que ela deve fazer, e exigimos o mesmo das respostas dos seus alunos.
studio-about-text = O que seus alunos leem, em Markdown.
studio-about-example = As linhas que seus alunos veem e usam. As respostas deles também são verificadas com linhas ocultas.
studio-about-rules = O que uma resposta precisa acertar. A solução também precisa, então valide depois de mudar algo.
studio-about-answers = O que está no editor do aluno no início, e o que ele vê se pedir a solução.
studio-about-try = O exercício como o aluno o recebe. Nada do que você fizer aqui é salvo.
studio-about-verify = Prova que a solução passa, que o ponto de partida não passa, e que a verificação percebe pequenas mudanças na solução.
studio-about-take-away = Até você levá-lo, seu trabalho existe só neste navegador.
studio-about-files = A pasta do exercício, como texto. As outras etapas mostram e alteram estes mesmos arquivos.
studio-to-class = Quando os trabalhos forem entregues, corrija sua turma aqui.

## SQL
studio-samples = Ou comece por um exemplo:
studio-sample-query = Uma consulta
studio-tables-help = Crie a origem e a dimensão. Para uma consulta, insira também algumas linhas.
studio-solution = Solução
studio-solution-help = O SQL que carrega a dimensão a cada dia, ou uma consulta a ela.
studio-open-solution = Abrir a solução…
studio-make = Criar o exercício
studio-make-again = Criar de novo
studio-make-with-design = Criar com este desenho
studio-made = O exercício está criado.
studio-solution-fails = A solução tem uma falha a corrigir antes.
studio-not-made = Não foi possível criar um exercício com isto.
studio-outdated = O SQL, o dialeto ou o desenho mudou desde então. Criar de novo mantém seu texto e suas linhas.
studio-other-tables = As tabelas mudaram desde que o exercício foi criado. Se as colunas mudaram, crie-o de novo.
studio-kept = Seu próprio texto foi mantido em { $files }. Confira se ele ainda combina com o SQL.

## Text
studio-name = Nome, sob o qual ficam as respostas e as notas
studio-bad-name = Um nome só tem as letras de a a z, dígitos, - e _. Ele continua sendo { $name }.
studio-name-shared = Outro exercício seu tem este nome, então os dois não podem estar no mesmo curso.
studio-title = Título
studio-part-lesson = Lição
studio-part-task = Tarefa
studio-part-hint = Dica { $number }
studio-part-discussion = Discussão, mostrada com a solução
studio-part-question = Pergunta { $number }
studio-part-right = Uma opção certa, e por quê
studio-part-wrong = Uma opção errada, e por quê
studio-task-help = Uma linha <!-- rules --> representa as regras verificadas, e as acompanha quando mudam.
studio-add-hint = Adicionar uma dica
studio-add-task = Adicionar uma tarefa
studio-add-discussion = Adicionar uma discussão
studio-preview = Prévia
studio-languages = Idiomas
studio-text-language = Idioma do texto
studio-language-code = Código de outro idioma
studio-add-language = Adicionar uma tradução
studio-remove-text = Remover este texto
studio-bad-language = Isso não é o código de um idioma, como de ou pt-BR.
studio-images = Imagens
studio-add-image = Adicionar uma imagem…
studio-images-help = Ela vai para o fim da última parte em que você escreveu.
studio-insert-image = Pôr no texto
studio-not-an-image = { $file } não é uma imagem PNG, JPEG, GIF, WebP ou SVG.
studio-image-too-large = { $file } tem mais de { $limit } MB.

## Example
studio-example-in-script = O exemplo são as linhas que o script das tabelas insere.
studio-day = Dia { $number }
studio-day-time = Data e hora
studio-day-past = Já carregado
studio-add-day = Adicionar um dia
studio-remove-day = Remover o dia
studio-add-row = Adicionar uma linha
studio-remove-row = Remover a linha { $number }
studio-rows-repeated = Estas são as linhas do dia anterior, até você mudar alguma.
studio-cell = { $column }, linha { $number }
studio-cell-empty = texto vazio
studio-bad-cell = Uma célula do exemplo não pode conter o sinal |.

## Rules
studio-rules-in-words = As regras em palavras
studio-switches = Verificações
studio-dialects = Dialetos oferecidos
studio-design-help = A chave, o tipo de histórico de cada coluna e as datas vêm da solução. Para mudá-los, altere a solução ou corrija o desenho que foi lido dela.
studio-to-design = Ver o desenho
studio-rule-reruns = Uma segunda execução no mesmo dia não pode mudar nada
studio-rule-atomic = Uma conexão perdida não pode deixar a carga pela metade
studio-rule-ordered = A ordem das linhas conta
studio-rule-absences = Uma chave pode faltar em uma extração
studio-rule-duplicates = Uma chave pode vir duas vezes em uma carga
studio-rule-twice-a-day = A carga pode rodar duas vezes no dia, com outros valores
studio-rule-late = Uma mudança pode chegar depois de outras mais recentes
studio-rule-case-sensitive = Maiúsculas e minúsculas contam
studio-rule-fractions = Os horários podem ter frações de segundo
studio-rule-long-text = Um texto pode encher sua coluna
studio-rule-padded-text = Um texto pode ter um espaço em uma das pontas
studio-rule-large-numbers = Os números podem encher seu tipo
studio-rule-far-dates = As datas podem ir de 1753 a 9999
studio-rule-unordered-keys = As chaves substitutas nem sempre crescem com o tempo

## Files
studio-starter = Ponto de partida
studio-file = Arquivo
studio-file-of = { $what }: arquivo
studio-file-text = Texto do arquivo
studio-file-path = Caminho de outro arquivo
studio-add-file = Adicionar o arquivo
studio-remove-file = Remover o arquivo
studio-bad-path = Informe um caminho dentro da pasta, com a extensão. As imagens são adicionadas junto com o texto.

## Verify
studio-verify = Validar o exercício
studio-verify-again = Validar de novo
studio-verified-earlier = O exercício mudou desde então. Este resultado é do anterior.
studio-sound = O exercício está válido.
studio-problems =
    { $count ->
        [one] Um problema.
       *[other] { $count } problemas.
    }
studio-caught = Mutantes detectados: { $caught } de { $total }. Um mutante é a sua solução com uma pequena mudança.
studio-survivors = Mutantes que passam
studio-survivors-help = Ou o exercício deixa passar este erro e precisa de outra regra, ou a solução alterada também está certa.
studio-reason = Por que também está certo
studio-reason-missing = Diga por quê, em poucas palavras.
studio-mark = Marcar como certo também
studio-marked = Também está certo: { $reason }
studio-unmark = Tirar a marca
studio-unmark-needless = Tirar as marcas que não são mais necessárias
