# What an author is told about lesson files, by the reader and by `scd verify`.

lesson-toml = { $detail }
lesson-format = Este arquivo tem o formato { $found }, e esta versão conhece o formato { $known }.
lesson-unplaced = Nenhuma pasta contém um exercício chamado { $id }, ou ele está listado duas vezes.
lesson-id = O nome da pasta, "{ $id }", é o id do exercício. Use apenas letras, dígitos, hifens e sublinhados.
lesson-quiz = Um quiz precisa de perguntas, cada uma com uma alternativa certa e pelo menos uma errada, e elas devem ser as mesmas em todos os idiomas.
lesson-broken = A própria lição tem um defeito, então nada pode ser verificado: { $detail }
lesson-missing = Isto está faltando.
lesson-orphan = Nada lê este arquivo. Confira o nome dele, e se o dialeto é um dos que o exercício oferece.
lesson-title = O texto deve começar pelo título, na forma "# Título".
lesson-task = O texto precisa de um enunciado, depois de uma linha "<!-- task -->".
lesson-marker = "{ $name }" não é uma parte de lição. As partes são task, hint e discussion e, em um quiz, question, right e wrong.
lesson-name = "{ $name }" deve ser um nome simples: letras, dígitos e sublinhados.
lesson-time = "{ $text }" não é uma data nem uma data com hora. Escreva 2026-03-15 ou 2026-03-15 09:00:00.
lesson-cell = "{ $text }" não é um valor válido para a coluna { $column }.
lesson-row = Esta linha tem { $found ->
        [0] 0 células
        [one] { $found } célula
       *[other] { $found } células
    }, e a tabela dela espera { $expected }.
lesson-table = Nenhuma entrada de [[tables]] se chama { $name }.
lesson-source-column = A origem não tem coluna chamada { $name }.
lesson-source-key = A origem precisa de uma chave de uma ou mais colunas int, text ou date com key = true, e de pelo menos uma coluna que a descreva.
lesson-source-stamp = Mudanças, logs e duplicatas precisam de uma coluna stamp do tipo date ou timestamp. Uma coluna deleted deve ser boolean, ou text com I, U e D.
lesson-source-holds = Mudanças atrasadas e uma coluna deleted exigem holds = "changes" ou "log". Uma origem live é uma extração sem duplicatas. Só uma origem live pode ser bulk.
lesson-column = A coluna { $name } precisa de scd ou de role, mas não dos dois.
lesson-dimension = A dimensão está incompleta. O Tipo 2 ou 6 precisa de valid-from, current-flag ou version-number; cada Tipo 3, de uma coluna previous; cada Tipo 6, de uma coluna current; e as chaves ausentes, de uma coluna que mostre o que acontece com elas.
lesson-days = Os dias devem ter datas diferentes e estar em ordem, com os passados (past) primeiro e pelo menos um que não seja passado.
lesson-kind = Este kind não combina com o resto. Um load precisa de uma tabela de origem; os outros têm exatamente um dia que não é passado; e expect = "model" exige uma dimensão e um load ou um change.
lesson-fractions = "fractions" não combina com fins inclusivos em timestamps, em que uma versão termina um segundo inteiro antes da seguinte. Use intervalos semiabertos.
lesson-stated-key = Uma chave declarada (stated) deve estar nas linhas do último dia passado.

verify-solution = A solução não passa em { $dialect }: { $why }
verify-starter = O código inicial passa em { $dialect }, então não há nada para resolver.
verify-starter-unsupported = O código inicial não pode ser executado em { $dialect }: { $why }
verify-wrong = O diagnóstico esperado era { $expected }, e o obtido foi { $found }: { $why }
verify-block = Um bloco de SQL da lição falha: { $why } Se ele não é para ser executado, marque-o como "sql fragment".
verify-survivor = Este mutante da solução passa: { $mutant }. Corrija o exercício, ou liste o mutante em [equivalent] com o motivo.
verify-not-equivalent = Isto está listado como equivalente, mas não é um mutante sobrevivente: { $mutant }
lesson-language = Um texto leva o nome do seu idioma, como de.md ou pt-BR.md, e cada idioma tem só um.
