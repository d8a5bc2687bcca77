## Files

class-pitch = Solte aqui os arquivos dos seus alunos: os de “Exportar meu trabalho”, uma pasta com eles ou o zip do seu LMS. Cada resposta é verificada de novo.
class-choose = Escolher os arquivos dos alunos
class-choose-folder = Escolher a pasta deles
class-sample = Experimentar uma turma de exemplo
class-is-sample = Estes alunos são fictícios. Eles somem quando você adiciona os seus arquivos.
class-private = Nada sai deste navegador, e os seus rascunhos e o seu progresso não são alterados. Os arquivos e as notas não são guardados depois que você fecha ou recarrega esta aba, então baixe o CSV.
class-no-files = Nenhum arquivo foi encontrado no que você forneceu.
class-too-many = São mais de { $most } arquivos de uma vez, então nenhum foi adicionado. A pasta é a certa?
class-too-large = Ele tem mais de { $most } MB e não foi lido. Se for um zip, descompacte-o e escolha a pasta.
class-files = Arquivos: { $count }
class-remove = Remover
class-remove-named = Remover { $name }
class-remove-all = Remover todos os arquivos
class-not-graded = Não corrigidos, e que podem conter trabalho: { $count }
class-other-notes = Arquivos ignorados e outras observações: { $count }

## Lessons

class-lessons-site = Lições: as deste site. Usar as suas…
class-lessons-own = Lições suas: { $count }
class-lessons-help = Se a turma fez exercícios que este site não tem, abra-os aqui: a pasta, o site, o zip SCORM ou o link que você distribuiu. Pode abrir vários.
class-from-studio = Usar os exercícios do meu estúdio
class-with-site = Corrigir também as lições deste site
class-set-all = Exercícios: todos. Escolher…
class-set-attempted = Exercícios: todos os que alguém tentou. Escolher…
class-set-chosen = Exercícios escolhidos: { $count }
class-set-help = Marque os que você passou, para que o treino em outros não conte no total.
class-any-edition = Corrigir também o trabalho feito para outras tabelas com o mesmo identificador
class-dialect = Dialeto dos arquivos SQL
class-any-dialect = O que der a melhor nota

## Progress

class-opening = Abrindo os arquivos…
class-grading = Verificando as respostas…
class-stopped = Interrompido. O boletim não está completo.
class-go-on = Continuar
class-awaits-lessons = Nada foi corrigido ainda: estas respostas são de exercícios que esta página não tem. Abra suas lições acima.
class-done = Pronto. Alunos: { $count }.
class-hide-names = Ocultar nomes e notas, para mostrar os erros em aula
class-names-hidden = Um exemplo aparece como foi escrito, inclusive com algum nome nos comentários.

## The gradebook

class-gradebook = Boletim
class-gradebook-help = Cada exercício vale 1. Um cabeçalho ordena, e uma célula abre a resposta. As setas do teclado passam de uma célula a outra.
class-learner = Aluno
class-total = Total
class-out-of = de { $count }
class-tally = passaram: { $passed } de { $attempted }
class-to-look-at = a examinar: { $count }
class-not-attempted = não tentado
class-waiting = ainda não verificado
class-pass = passou
class-fail = não passou
class-error = não executa
class-limit = atingiu um limite
class-unsupported = sem suporte
class-ungraded = não corrigido
class-saw-solution = viu a solução
class-may-be-more = outra resposta a examinar

## An answer

class-close = Fechar
class-exported-at = Exportado em { $time }, pelo relógio do aluno.
class-earlier-pass = guardada de quando passou
class-other-answer = Outra resposta, que não conta ({ $dialect })

## Mistakes

class-mistakes = Os erros mais comuns
class-no-mistakes = Nenhum até agora.
class-all-mistakes = Mostrar todos
class-example = Ver um exemplo
class-learners = { $count ->
    [one] { $count } aluno
   *[other] { $count } alunos
}
