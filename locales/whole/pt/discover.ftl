discover-table = A tabela { $table }
discover-columns = { $columns }
discover-which-source = A carga lê linhas de mais de uma tabela. Qual é a origem a usar na revisão?
discover-which-dimension = A carga preenche mais de uma tabela. Qual é a dimensão a revisar?
discover-which-key = O que a carga faz não revela a sua chave. Quais colunas de { $dimension } dizem que duas linhas tratam da mesma coisa?
discover-not-filled = Uma primeira carga não põe nenhuma linha de { $source } em { $dimension }. Qual tabela é a dimensão?
discover-too-few-tables = Uma revisão precisa de pelo menos duas tabelas. Qual é a origem, e qual é a dimensão? Acrescente às tabelas a que falta.
discover-nothing-gets-through = Com a linha ({ $row }) em { $source }, uma primeira carga não a põe em nenhuma outra tabela. A carga filtra a origem, ou faz junção com uma tabela vazia? Dê linhas a essa tabela, ou indique a origem e fixe no desenho as colunas pelas quais ela filtra.
discover-cannot-follow = A carga filtra por estas colunas, ou calcula algo a partir delas: { $columns }. Uma revisão teria de impedir que mudassem, e sobraria muito pouco para verificar. Quais colunas da dimensão seguem a origem, e como? Indique isso no desenho.
discover-never-inserts = Chaves novas nunca são incluídas. Com a linha ({ $row }) em { $source }, uma primeira carga roda sem erro, e depois a linha não está na dimensão.

discover-meant = Sim. Não verificar: { $columns }
discover-not-meant = Não. Verificar como de costume
discover-shifted = Uma mudança em { $changed } cria uma versão cujo { $column } é { $started }. Ela deve começar em um momento diferente do da mudança?
discover-end-by-source = Quando uma chave sai da origem, o seu { $column } vem das outras linhas da origem, e não do momento da carga. É essa a intenção?
discover-initial-load = As chaves da primeira de todas as cargas recebem { $start } em { $column }, e as que chegam depois, não. É essa a intenção?

discover-twins = { $column } sempre contém o mesmo que { $other }, também nas versões antigas. Ela deve conter o valor mais recente em todas as versões?
discover-twins-latest = Sim, { $column } é uma coluna do Tipo 6
discover-twins-same = Não, é uma simples cópia

discover-idle-flag = Quando uma chave sai da origem, { $column } fica como está. A carga deve marcá-la?
discover-idle-flag-set = Sim, uma chave ausente é marcada em { $column }
discover-idle-flag-kept = Não, uma chave ausente fica como está

discover-no-versions = Nenhuma mudança cria uma versão, nem altera { $column } para dizer que uma versão terminou. A dimensão deve guardar versões?
discover-no-versions-lacking = Sim, uma mudança deve criar uma versão
discover-no-versions-meant = Não, ela tem uma linha por chave

discover-idle-previous = A carga nunca preenche { $column }. Essa coluna deve guardar o valor de { $of } antes da última mudança?
discover-idle-change-date = Nenhuma mudança altera { $column }. Essa coluna deve dizer quando mudou pela última vez uma coluna que guarda o valor anterior?
discover-idle-lacking = Sim, a carga deve preencher { $column }
discover-idle-unused = Não, esta carga não a usa

discover-guessed = { $verdict } A carga falha cedo demais para mostrar como guarda versões, por isso parte do desenho foi deduzida das tabelas.
