## Getting the user's scripts ready.

review-left-open = Este script abre uma transação e não a confirma, então o que ele cria seria perdido.
review-call-needs-arguments = Nada chama { $name }, e não há como saber o que passar. Acrescente a chamada, com os argumentos, no fim da carga.
review-call-which = Nada chama nenhuma destas rotinas: { $names }. Acrescente no fim da carga a chamada da que carrega a dimensão.
review-nothing-to-run = A carga não tem nada para executar a cada dia: nenhuma instrução que grave e nenhum procedimento para chamar.
review-task = Uma revisão executa a carga por conta própria, uma vez por dia. Forneça as instruções que a tarefa executa.
review-cannot-deliver = A carga remove { $table } ou altera suas colunas, então a próxima extração não pode ser colocada lá. Tire essa etapa da carga.

## A design that the user gives.

review-no-table = O desenho cita uma tabela { $name }, que não existe. As tabelas são: { $known }.
review-other-dialect = O dialeto certo foi escolhido? Os dois scripts podem ser lidos como: { $dialects }.
review-no-column = O desenho cita uma coluna { $name }, que { $table } não tem.
review-no-column-anywhere = O desenho cita uma coluna { $name }, que nenhuma tabela tem.
review-source-is-dimension = O desenho indica { $table } como origem e também como dimensão.
review-key-disagrees = A chave do desenho e o papel de { $name } se contradizem. As colunas da chave têm o papel "key", e só elas.
review-unsound-design = O que a carga faz não forma um desenho coerente. { $flaw } O que ela deveria fazer?
design-file-title = O que a carga deve fazer. Corrija este arquivo e devolva-o com --design.
design-file-roles = "of" indica a coluna da origem que alimenta uma coluna. Os papéis são:
design-file-fixed = Colunas da origem que sempre recebem o mesmo valor, por exemplo: status = "active"
design-file-tries = Origens mais difíceis para testar também.

## The report.

review-passed = A carga segue este desenho em todos os { $histories } históricos.
review-failed = { $count ->
    [one] A carga tem uma falha.
   *[other] A carga tem { $count } falhas. A mais grave vem primeiro.
}
review-may-hide-more = { $verdict } Outras podem ficar ocultas até a correção, então revise de novo depois.
review-error-on-some = A carga gera um erro neste histórico: { $error }
review-error-on-rerun = A carga gera um erro quando é executada uma segunda vez com a mesma extração, como ao reexecutar o job: { $error }
review-on-rerun = A carga erra quando é executada uma segunda vez com a mesma extração, como ao reexecutar o job. { $finding }
review-assumed-call = Nada na carga chama o procedimento dela, então cada dia termina com: { $call }
review-assumed-use = A carga não diz onde estão suas tabelas, então começa como o script delas: { $sql }
review-partly-run = Alguns históricos não puderam ser executados, então pode haver outras falhas: { $error }
review-heading-design = O que a carga faz. É isso que você queria?
review-heading-finding = Achado { $number }
review-heading-rerun = { $table } em { $date }, para uma segunda execução com a mesma extração
review-heading-assumed = O que foi suposto
review-answer-by-choice = Coloque as linhas da sua resposta em um arquivo e execute de novo com --design ARQUIVO.
review-answer-freely = Para responder, execute de novo com --save-design ARQUIVO, complete esse arquivo e devolva-o com --design ARQUIVO. Ele aceita linhas como source = "stg_item", dimension = "dim_item" e key = ["sku"].
review-run = { $time }
review-rerun = { $time }, de novo
check-warns = Aviso: { $warning }
