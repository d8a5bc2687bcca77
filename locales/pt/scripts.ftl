# What the SQL engine says about a script's text, its batches and its procedures.

## Characters that come with pasted text

pasted-character = Aqui há { $name } ({ $code }), o que costuma vir com texto colado de uma página web.
pasted-quote = a aspa tipográfica { $sign }
pasted-non-breaking-space = um espaço não separável
pasted-space = um espaço tipográfico
pasted-zero-width-space = um espaço de largura zero
pasted-byte-order-mark = uma marca de ordem de bytes
pasted-soft-hyphen = um hífen condicional
pasted-invisible = um caractere de formatação invisível
pasted-dash = o traço tipográfico { $sign }
pasted-full-width = o sinal de largura total { $sign }
pasted-math-sign = o sinal matemático { $sign }
pasted-type-sign = Digite { $sign } no lugar.
pasted-type-quote = Digite " em volta de um nome, ou ' em volta de um texto.
pasted-type-space = Digite um espaço comum no lugar.
pasted-type-dash = Digite - para o sinal de menos, ou -- para começar um comentário.
pasted-delete = Esse caractere não aparece. Apague-o, ou digite de novo essa parte da linha.

## Batches, procedures and handlers

batch-compiled-first = Um lote é compilado antes de qualquer execução, por isso não pode usar uma coluna que ele mesmo adiciona. Ponha o ALTER TABLE em um lote anterior, seguido de GO.
procedure-goes-on = Linha { $line }: isto ainda faz parte do procedimento { $name }, que vai até o fim do lote. Para executá-lo à parte, ponha GO antes.
doomed-at-batch-end = O lote terminou em uma transação que um erro tinha invalidado, por isso ela foi desfeita.
drop-the-other-procedure = Já existe um procedimento { $name } com outros parâmetros, e o warehouse manteria os dois. Remova-o antes com DROP, ou escolha outro nome.
constant-assigned = { $name } foi declarada CONSTANT, por isso não pode receber outro valor.
no-return = A função { $name } chegou ao fim sem um RETURN.
vacuum-in-transaction = VACUUM não pode ser executado dentro de uma transação, de um bloco ou de um procedimento.
code-unknown = Não sabemos o código que o warehouse dá ao erro capturado: { $error }
identity-insert-elsewhere = IDENTITY_INSERT já está ativado para { $table }, e só pode estar para uma tabela. Desative-o lá primeiro.

## Changes to tables and views

unknown-constraint = A tabela não tem uma restrição chamada { $name }.
type-change = Uma coluna não pode passar de { $from } para { $to }. Só se permite um texto mais longo, ou outro número de dígitos antes da vírgula.
type-under-view = O tipo de { $column } não pode mudar enquanto a view { $view } a lê. Remova a view primeiro.
view-columns = OR REPLACE só pode adicionar colunas no fim da view { $name }. Para mudar as outras, remova a view primeiro.
null-in-key = { $column } faz parte da chave primária, por isso deve continuar NOT NULL.
