# What an author is told about a lesson's languages, its images and its hidden solution.

verify-no-solution = Esta cópia foi publicada sem a solução. Verifique a pasta original.
discussion-left-out = A discussão de { $ids } foi omitida, pois contém código, uma imagem ou palavras da solução.
image-missing = A pasta da lição não tem a imagem { $name }.
image-remote = { $name } não é exibida, pois uma lição não baixa nada. Coloque a imagem na pasta da lição.
image-outside = { $name } está fora da pasta da lição. Coloque a imagem nessa pasta e informe o caminho a partir dela.
image-kind = "{ $name }" não é o nome de um arquivo PNG, JPEG, GIF, WebP ou SVG.
image-damaged = { $name } não é uma imagem que um navegador consiga exibir. Exporte-a de novo. Um SVG precisa do atributo xmlns.
image-too-large = { $name } tem mais de { $limit } MB. Reduza-a.
image-no-room = Com { $name }, as imagens deste texto passam de { $limit } MB. Reduza-as ou exiba menos.
section-dialect = "{ $name }" não é um dialeto. Depois de "in", escreva all, ou nomes entre { $choices }.
section-no-dialect = Indique os dialetos desta seção, como em "<!-- in tsql mysql -->", ou escreva "<!-- in all -->".
section-in-quiz = Um quiz não tem dialeto, então não pode ter uma seção para um deles. Cite o dialeto no texto.
section-in-block = Uma seção não pode começar dentro de um bloco de código. Feche o bloco e escreva um para cada dialeto.
verify-in-dialect = { $problem } ({ $dialect })
verify-block-runs = Este bloco está marcado como "sql fails", mas roda sem erro.
comment-unused = Nem o código inicial, nem a solução, nem os arquivos fornecidos têm este comentário: { $comment }
comment-unsafe = Uma tradução deste comentário mudaria o código. Retire os delimitadores com cifrão e as tags do Jinja.
comment-untranslated = Este comentário não tem tradução para "{ $language }": { $comment }
