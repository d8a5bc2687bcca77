## The code blocks of someone's article
article-editor = Éditeur SQL du bloc { $number }
article-edited = Modifié
article-running = Exécution en cours, après les blocs précédents…
article-stale = Ce bloc, ou un bloc précédent, a changé depuis ce résultat. Exécutez-le de nouveau.
article-no-change = Ce bloc n’a modifié aucune table.
article-dropped = Objets supprimés : { $names }.
article-in-transaction = Une transaction est encore ouverte. Les tables sont affichées telles qu’elle les voit.
article-follows-tasks = Un jour a passé depuis le bloc précédent, et les tâches arrivées à échéance ont été exécutées.
article-edited-above = Ce résultat tient compte de vos modifications. Blocs précédents que vous avez modifiés : { $numbers }.

## Errors
article-block = Le bloc { $number }
article-setup-block = Le bloc de préparation caché de la page
article-skipped = { $block } a été ignoré.
article-failed = { $block } a échoué.
article-failed-at = { $block } a échoué à la ligne { $line }.
article-tasks-failed = Les tâches arrivées à échéance entre deux blocs n’ont pas pu être exécutées.
article-go-to = Aller au bloc { $number }
article-more-faults = Autres blocs en échec : { $count }
article-faults-may-matter = Ce qui a échoué a été laissé de côté : ses modifications peuvent donc manquer dans les tables.
article-faults-may-cause = Ce qui a échoué a été laissé de côté, ce qui peut expliquer l’erreur ci-dessous.
article-rolled-back = Sa transaction a été annulée.
article-jinja = Ceci est un modèle Jinja. dbt le complète avant qu’un entrepôt ne le reçoive, et il ne peut pas être exécuté ici.
article-mark-unknown = La page marque ce bloc avec « { $word } », qui ne veut rien dire ici : il n’est donc pas exécuté. Les marques possibles sont : { $known }.
