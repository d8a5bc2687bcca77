pack-broken = É preciso corrigir isto antes de entregar aos alunos. { $problem }
pack-same-id = Dois exercícios se chamam { $id }. Dê outro nome a um deles.
pack-path = "{ $path }" não é o caminho de um arquivo dentro da pasta de um exercício.
pack-solution-stays = As respostas de { $ids } são comparadas com a solução. Por isso ela fica oculta, mas um aluno que procure nos arquivos pode encontrá-la.
pack-hidden-anyway = A solução de { $id } fica oculta mesmo assim, pois o exercise.toml dele diz hide_solution = true.
zip-unwritten = Não foi possível criar o zip: { $detail }
zip-unreadable = Não é possível descompactar { $file }. Ele está danificado, tem senha ou não é um zip comum.
zip-too-large = Com { $file }, há mais de { $files } arquivos ou { $megabytes } MB para descompactar.
link-would-be-too-long = Este exercício é grande demais para um link, que comporta { $characters } caracteres, ou { $megabytes } MB de arquivos. As imagens ocupam mais espaço. Ele cabe em um site estático ou em um pacote SCORM.
link-too-long = Este link é longo demais para ser aberto. O limite é de { $characters } caracteres, ou { $megabytes } MB de arquivos.
link-no-lesson = Este não é um link que carrega um exercício. Um link assim contém "#lesson=".
link-cut-short = Este link foi cortado, e o exercício está incompleto. Copie o link inteiro, ou peça-o de novo.
link-damaged = Este link foi alterado no caminho, e não é possível ler o exercício. Peça-o de novo.
link-newer = Este link foi criado por uma versão mais recente do playground. Abra-o no site de onde ele veio.
open-nothing = Não há nenhum exercício aqui. Forneça uma pasta com um exercise.toml, um site ou pacote SCORM, um zip de um deles, ou o lessons/ID.json de um site.
open-not-lesson = { $file } está danificado, ou não é um exercício de um site ({ $detail }).
open-no-solution = A solução de { $id } foi deixada de fora quando isto foi criado. As respostas ainda podem ser corrigidas. Para ter a solução, abra a pasta do exercício.
open-same-id = { $place } ficou de fora: outro exercício chamado { $id } foi aberto.
open-named = Estes arquivos não tinham uma pasta cujo nome servisse de id, então o exercício se chama { $id }. O trabalho dos alunos é localizado pelo id que eles receberam.
open-ignored = Estes não são arquivos de um exercício, e ficaram de fora de { $id }: { $paths }
open-not-utf8 = { $file } não é texto em UTF-8. Salve-o de novo com a codificação UTF-8.
