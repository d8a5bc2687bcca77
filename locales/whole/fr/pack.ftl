pack-broken = Il faut corriger ceci avant de le donner aux élèves. { $problem }
pack-same-id = Deux exercices s’appellent { $id }. Renommez l’un des deux.
pack-path = « { $path } » n’est pas le chemin d’un fichier du dossier d’un exercice.
pack-solution-stays = Les réponses à { $ids } sont comparées à la solution. Elle est donc masquée, mais un élève qui fouille les fichiers peut la trouver.
pack-hidden-anyway = La solution de { $id } est masquée malgré tout, car son exercise.toml indique hide_solution = true.
zip-unwritten = Le zip n’a pas pu être créé : { $detail }
zip-unreadable = Impossible de décompresser { $file }. Il est endommagé, protégé par un mot de passe, ou n’est pas un zip ordinaire.
zip-too-large = Avec { $file }, il y a plus de { $files } fichiers ou de { $megabytes } Mo à décompresser.
link-would-be-too-long = Cet exercice est trop gros pour un lien, qui contient au plus { $characters } caractères, ou { $megabytes } Mo de fichiers. Les images prennent le plus de place. Un site statique ou un paquet SCORM peut le contenir.
link-too-long = Ce lien est trop long pour être ouvert. La limite est de { $characters } caractères, ou { $megabytes } Mo de fichiers.
link-no-lesson = Ce lien ne contient pas d’exercice. Un tel lien comporte « #lesson= ».
link-cut-short = Ce lien a été coupé, et son exercice est incomplet. Copiez le lien en entier, ou redemandez-le.
link-damaged = Ce lien a été altéré en route, et son exercice est illisible. Redemandez-le.
link-newer = Ce lien vient d’une version plus récente du playground. Ouvrez-le sur le site d’où il vient.
open-nothing = Il n’y a pas d’exercice ici. Donnez un dossier avec un exercise.toml, un site ou un paquet SCORM, un zip de l’un d’eux, ou le fichier lessons/ID.json d’un site.
open-not-lesson = { $file } est endommagé, ou n’est pas un exercice d’un site ({ $detail }).
open-no-solution = La solution de { $id } a été retirée à la création de ceci. Les réponses peuvent quand même être notées. Pour avoir la solution, ouvrez le dossier de l’exercice.
open-same-id = { $place } est ignoré : un autre exercice nommé { $id } a été ouvert.
open-named = Ces fichiers n’avaient pas de dossier dont le nom puisse servir d’identifiant : l’exercice s’appelle donc { $id }. Le travail des élèves se retrouve par l’identifiant qu’ils ont reçu.
open-ignored = Ce ne sont pas des fichiers d’exercice, et ils sont retirés de { $id } : { $paths }
open-not-utf8 = { $file } n’est pas du texte en UTF-8. Enregistrez-le de nouveau avec l’encodage UTF-8.
