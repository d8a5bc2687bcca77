## Getting the user's scripts ready.

review-left-open = Ce script ouvre une transaction sans la valider : ce qu’il crée serait perdu.
review-call-needs-arguments = Rien n’appelle { $name }, et on ne peut pas savoir quoi lui passer. Ajoutez l’appel, avec ses arguments, à la fin du chargement.
review-call-which = Rien n’appelle ces routines : { $names }. Ajoutez à la fin du chargement l’appel de celle qui charge la dimension.
review-nothing-to-run = Le chargement n’a rien à exécuter chaque jour : ni instruction qui écrit, ni procédure à appeler.
review-task = Une revue exécute elle-même le chargement, une fois par jour. Donnez-lui les instructions que la tâche exécute.
review-cannot-deliver = Le chargement supprime { $table } ou modifie ses colonnes : l’extraction suivante ne peut pas y être placée. Retirez cette étape du chargement.

## A design that the user gives.

review-no-table = La conception nomme une table { $name }, qui n’existe pas. Les tables sont : { $known }.
review-other-dialect = Le bon dialecte est-il choisi ? Les deux scripts se lisent en : { $dialects }.
review-no-column = La conception nomme une colonne { $name }, que { $table } n’a pas.
review-no-column-anywhere = La conception nomme une colonne { $name }, qu’aucune table n’a.
review-source-is-dimension = La conception désigne { $table } à la fois comme source et comme dimension.
review-key-disagrees = La clé de la conception et le rôle de { $name } se contredisent. Les colonnes de la clé ont le rôle "key", et elles seules.
review-unsound-design = Ce que fait le chargement ne donne pas une conception cohérente. { $flaw } Que doit-il faire ?
design-file-title = Ce que le chargement doit faire. Corrigez ce fichier, puis redonnez-le avec --design.
design-file-roles = "of" nomme la colonne de la source qui en alimente une. Les rôles sont :
design-file-fixed = Colonnes de la source qui reçoivent toujours la même valeur, par exemple : status = "active"
design-file-tries = Sources plus difficiles à essayer aussi.

## The report.

review-passed = Le chargement respecte cette conception sur les { $histories } historiques.
review-failed = { $count ->
    [one] Le chargement a un défaut.
   *[other] Le chargement a { $count } défauts. Le plus grave vient en premier.
}
review-may-hide-more = { $verdict } D’autres peuvent rester cachés tant que ce n’est pas corrigé : relancez la revue ensuite.
review-error-on-some = Le chargement lève une erreur sur cet historique : { $error }
review-error-on-rerun = Le chargement lève une erreur quand il est exécuté une seconde fois sur le même extrait, comme lors d’une relance : { $error }
review-on-rerun = Le chargement se trompe quand il est exécuté une seconde fois sur le même extrait, comme lors d’une relance. { $finding }
review-assumed-call = Rien dans le chargement n’appelle sa procédure ; chaque jour se termine donc par : { $call }
review-assumed-use = Le chargement ne dit pas où sont ses tables ; il commence donc comme leur script : { $sql }
review-partly-run = Certains historiques n’ont pas pu être exécutés ; il peut donc y avoir d’autres défauts : { $error }
review-heading-design = Ce que fait le chargement. Est-ce bien ce que vous vouliez ?
review-heading-finding = Constat { $number }
review-heading-rerun = { $table } au { $date }, pour une seconde exécution sur le même extrait
review-heading-assumed = Ce qui a été supposé
review-answer-by-choice = Mettez les lignes de votre réponse dans un fichier, puis relancez avec --design FICHIER.
review-answer-freely = Pour répondre, relancez avec --save-design FICHIER, complétez ce fichier, puis redonnez-le avec --design FICHIER. Il accepte des lignes comme source = "stg_item", dimension = "dim_item" et key = ["sku"].
review-run = { $time }
review-rerun = { $time }, de nouveau
check-warns = Avertissement : { $warning }
