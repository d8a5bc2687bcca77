block-no-tables = Executado em { $dialect }, em um banco vazio.
block-other-dialect = Este bloco foi escrito para { $dialect }, por isso rodou nesse dialeto.
block-follows-solution = Este bloco precisa do que a tarefa pede, por isso rodou depois da solução.
block-left-open = Ele deixou uma transação aberta, então as suas mudanças foram desfeitas quando a conexão fechou.
block-dropped = Removido: { $names }.
block-on-copy = Isto rodou em uma cópia. As suas tabelas não mudaram.
block-no-change = Nenhuma tabela mudou.
