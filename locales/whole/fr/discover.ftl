discover-table = La table { $table }
discover-columns = { $columns }
discover-which-source = Le chargement prend des lignes dans plusieurs tables. Laquelle est la source avec laquelle l’examiner ?
discover-which-dimension = Le chargement remplit plusieurs tables. Laquelle est la dimension à examiner ?
discover-which-key = Ce que fait le chargement ne révèle pas sa clé. Quelles colonnes de { $dimension } indiquent que deux lignes parlent de la même chose ?
discover-not-filled = Un premier chargement ne met aucune ligne de { $source } dans { $dimension }. Quelle table est la dimension ?
discover-too-few-tables = Un examen demande au moins deux tables. Laquelle est la source, et laquelle est la dimension ? Ajoutez aux tables celle qui manque.
discover-nothing-gets-through = Avec la ligne ({ $row }) dans { $source }, un premier chargement ne la met dans aucune autre table. Le chargement filtre-t-il sa source, ou la joint-il à une table vide ? Donnez ses lignes à cette table, ou nommez la source et fixez dans la conception les colonnes sur lesquelles il filtre.
discover-cannot-follow = Le chargement filtre sur ces colonnes, ou en tire un calcul : { $columns }. Un examen devrait les empêcher de changer, et il resterait trop peu à vérifier. Quelles colonnes de la dimension suivent la source, et comment ? Indiquez-le dans la conception.
discover-never-inserts = Les nouvelles clés ne sont jamais ajoutées. Avec la ligne ({ $row }) dans { $source }, un premier chargement s’exécute sans erreur, et la ligne n’est pas ensuite dans la dimension.

discover-meant = Oui. Ne pas vérifier : { $columns }
discover-not-meant = Non. Vérifier comme d’habitude
discover-shifted = Un changement le { $changed } crée une version dont { $column } vaut { $started }. Doit-elle commencer à un autre moment que son changement ?
discover-end-by-source = Quand une clé quitte la source, son { $column } est tiré des autres lignes de la source, et non de l’heure du chargement. Est-ce voulu ?
discover-initial-load = Les clés du tout premier chargement reçoivent { $start } dans { $column }, mais pas celles qui arrivent ensuite. Est-ce voulu ?

discover-twins = { $column } contient toujours la même chose que { $other }, même sur les anciennes versions. Doit-elle contenir la dernière valeur sur toutes les versions ?
discover-twins-latest = Oui, { $column } est une colonne de type 6
discover-twins-same = Non, c’est une simple copie

discover-idle-flag = Quand une clé quitte la source, { $column } ne change pas. Le chargement doit-il la renseigner ?
discover-idle-flag-set = Oui, une clé absente est signalée dans { $column }
discover-idle-flag-kept = Non, une clé absente est gardée telle quelle

discover-no-versions = Aucun changement ne crée de version, ni ne modifie { $column } pour dire qu’une version a pris fin. La dimension doit-elle garder des versions ?
discover-no-versions-lacking = Oui, un changement doit créer une version
discover-no-versions-meant = Non, elle a une ligne par clé

discover-idle-previous = Le chargement ne remplit jamais { $column }. Cette colonne doit-elle contenir la valeur de { $of } avant son dernier changement ?
discover-idle-change-date = Aucun changement ne modifie { $column }. Cette colonne doit-elle dater le dernier changement d’une colonne qui garde sa valeur précédente ?
discover-idle-lacking = Oui, le chargement doit renseigner { $column }
discover-idle-unused = Non, ce chargement ne s’en sert pas

discover-guessed = { $verdict } Le chargement échoue trop tôt pour montrer comment il garde les versions. La conception est donc en partie devinée d’après ses tables.
