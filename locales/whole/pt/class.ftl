# O boletim de uma turma. Uma observação sobre um arquivo vem depois do nome dele.

class-worded = { $text }
class-empty-folder = Está vazio.
class-hidden = Sem nota: está oculto, ou foi deixado por um sistema.
class-other-kind = Sem nota: só são lidos exportações (.json), arquivos .sql e .txt, projetos dbt e zips.
class-not-an-answer = Sem nota: não é uma resposta nem parte de uma.
class-not-utf8 = Sem nota: não é texto UTF-8. Salve-o de novo com a codificação UTF-8.
class-not-an-export = Sem nota: está danificado, ou não é um arquivo de "Exportar meu trabalho".
class-newer-export = Sem nota: foi escrito por uma versão mais nova do playground.
class-too-large = Sem nota: tem mais de { $megabytes } MB.
class-too-many-entries = Sem nota: tem mais de { $most } entradas.
class-zip-too-deep = Sem nota: está dentro de dois outros zips. Descompacte-o primeiro.
class-no-exercise-named = Sem nota: o nome não diz a qual exercício ele responde. Dê-lhe o nome de um, como em ALUNO/EXERCICIO.sql.
class-not-in-project = Sem nota: uma resposta a { $exercise } é um projeto dbt, com pastas como ALUNO/{ $exercise }/snapshots.
class-damaged-draft = Sem nota: a entrada { $key } não pode ser lida.
class-other-edition = Sem nota: o trabalho em { $exercise } foi escrito para outras tabelas, colunas ou respostas de questionário, e pode ser de outra lição com o mesmo identificador. Para corrigi-lo mesmo assim, corrija qualquer edição (--any-edition).
class-regraded = O trabalho em { $exercise } foi escrito para outra edição, com outras regras, outros tipos ou outra solução. Foi corrigido com a que você forneceu.
class-passed-other-edition = O arquivo diz que passou em outra edição de { $exercise }, mas não passa na que você forneceu. Para contar essa aprovação, corrija-o com a edição que o aluno tinha.
class-other-lesson = Sem nota: o trabalho em { $exercise } é de outra lição com o mesmo identificador.
class-unknown-exercises = Sem nota: há trabalho em { $exercises }, que as lições fornecidas não têm.
class-not-set = Sem nota, pois não foi pedido: o trabalho em { $exercises }.
class-solved-without-answer = Diz ter resolvido { $exercises }, mas não contém resposta para corrigir.
class-files-joined = Contado como mais trabalho de { $name }, junto com { $other }. Vale a melhor resposta.
class-namesakes = Tem sua própria linha, pois pode ser de outra pessoa chamada { $name }. Se não for, remova o arquivo mais antigo.
class-other-name = Foi entregue por { $name }, e o nome nele é { $typed }.

class-not-attempted = Esta exportação não tem nenhuma tentativa do exercício.
class-our-failure = O playground falhou nesta resposta. A falha é nossa.
class-other-answer-ungraded = Outra de suas respostas não pôde ser corrigida, e pode valer mais.
class-quiz-score = Respostas certas: { $right } de { $total }.
class-wrong-question = A pergunta { $number } tem uma resposta errada, ou nenhuma.

class-heading-learner = aluno
class-heading-total = total
class-to-look-at = { $count } para examinar
class-legend = - não tentou   * viu a solução   ? não pôde ser corrigido, e não é um zero
class-column = aprovados: { $passed }, tentaram: { $attempted }
class-heading-mistakes = Os erros mais comuns
class-mistake = { $exercise }, { $kind }: { $count ->
    [one] 1 aluno, { $example }
   *[other] { $count } alunos, como { $example }
}
class-long-example = A resposta tem { $count } linhas. --format json e a página da turma a mostram.
class-more-mistakes = Erros mais raros: { $count }. --format json traz todos.
class-heading-look-at = Para examinar
class-heading-notes = Observações sobre os arquivos
