## The code blocks of someone's article
article-editor = Editor de SQL do bloco { $number }
article-edited = Editado
article-running = Executando, depois dos blocos acima…
article-stale = Este bloco, ou um acima dele, mudou depois deste resultado. Execute-o de novo.
article-no-change = Este bloco não alterou nenhuma tabela.
article-dropped = Objetos removidos: { $names }.
article-in-transaction = Ainda há uma transação aberta. As tabelas aparecem como ela as vê.
article-follows-tasks = Passou um dia desde o bloco anterior, e as tasks agendadas nesse intervalo foram executadas.
article-edited-above = Este resultado leva em conta as suas edições. Blocos acima que você editou: { $numbers }.

## Errors
article-block = O bloco { $number }
article-setup-block = O bloco de preparação oculto da página
article-skipped = { $block } foi ignorado.
article-failed = { $block } falhou.
article-failed-at = { $block } falhou na linha { $line }.
article-tasks-failed = Não foi possível executar as tasks agendadas entre dois blocos.
article-go-to = Ir para o bloco { $number }
article-more-faults = Outros blocos que falharam: { $count }
article-faults-may-matter = O que falhou foi deixado de fora, então as alterações dele podem faltar nas tabelas.
article-faults-may-cause = O que falhou foi deixado de fora, e essa pode ser a causa do erro abaixo.
article-rolled-back = A transação dele foi desfeita.
article-jinja = Isto é um template Jinja. O dbt o preenche antes que um warehouse o receba, e ele não pode ser executado aqui.
article-mark-unknown = A página marca este bloco com “{ $word }”, que não significa nada aqui, então ele não é executado. As marcas são: { $known }.
