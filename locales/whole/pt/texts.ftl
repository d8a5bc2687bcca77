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
