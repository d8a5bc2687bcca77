# A load's design in plain words. The roles follow a column's name and a colon.
design-tables = { $source } est chargée dans { $dimension }.
design-pair = { $source } est chargée dans { $current }, avec une ligne par clé, et dans { $dimension }, avec toutes les versions (type 4).
design-archive = { $source } est chargée dans { $current }, avec une ligne par clé. Les versions terminées vont dans { $dimension } (type 4).
design-key = Les lignes sont rapprochées par { $columns }.
design-column = { $column } : { $role }
design-renamed-column = { $column } (tirée de { $of }) : { $role }
design-with-note = { $sentence } { $note }

design-whole-key = la clé métier.
design-part-of-key = une partie de la clé métier.
design-type0 = les changements sont ignorés. Elle garde sa première valeur (type 0).
design-type1 = un changement l’écrase (type 1).
design-type1-all = un changement l’écrase sur toutes les versions (type 1).
design-type1-current = un changement l’écrase sur la seule version courante (type 1).
design-type2 = un changement crée une nouvelle version (type 2).
design-untracked = les changements sont ignorés, jusqu’à ce qu’un changement d’une autre colonne crée une version.
design-previous = la valeur de { $of } avant son dernier changement (type 3).
design-current = la dernière valeur de { $of }, sur toutes les versions (type 6).
design-surrogate-key = la clé de substitution, qui est unique et ne change jamais.
design-start-at-load = une version commence à son chargement.
design-start-on-day = une version commence le jour de son chargement.
design-start-at-stamp = une version commence à la date { $stamp } de la source.
design-first-start = La première version d’une clé commence le { $date }.
design-half-open-end = une version finit quand la suivante commence.
design-end-day-before = une version finit la veille du début de la suivante.
design-inclusive-end = une version finit juste avant le début de la suivante, fin incluse.
design-open-end = La version courante porte { $open }.
design-current-flag = { $yes } sur la version courante, et { $no } sur les autres.
design-version-number = numérote les versions d’une clé, à partir de { $first }.
design-hash = un hachage. Toute valeur convient, si des lignes égales reçoivent la même.
design-deleted-flag = { $yes } pour une clé disparue de la source, sinon { $no }.
design-deleted-at = le moment où la clé a disparu.
design-change-date = le dernier changement d’une colonne dont la valeur précédente est gardée.
design-change-date-of = le dernier changement de { $of }.
design-starts-filled = Elle est remplie aussi pour une nouvelle clé.
design-free = non vérifiée.
design-never-filled = non vérifiée. On n’a jamais vu le chargement la remplir.
design-true = vrai
design-false = faux

design-trim = Les espaces aux extrémités sont retirés.
design-upper = Elle est mise en majuscules.
design-lower = Elle est mise en minuscules.
design-empty-to-null = Un texte vide devient NULL.
design-if-null = Elle porte { $value } à la place de NULL.

design-missing-kept = Une clé absente de { $source } reste telle quelle.
design-missing-closed = Une clé absente de { $source } voit sa version fermée. Elle en reçoit une nouvelle si elle revient.
design-missing-deleted = Une clé absente de { $source } voit sa ligne supprimée.
design-missing-flagged = Une clé absente de { $source } garde sa ligne, marquée comme supprimée jusqu’à son retour.
design-missing-marked = Une clé absente de { $source } reçoit une nouvelle version marquée comme supprimée, puis une autre si elle revient.
design-stamp = { $column } : indique le dernier changement d’une ligne.
design-deletion = { $column } : indique qu’une ligne a été supprimée.
design-fixed = { $column } : maintenue à une seule valeur, l’effet de ses changements n’est donc pas vérifié.
design-unused = { $column } : ses valeurs n’arrivent dans aucune colonne vérifiée.

# What a review takes for granted.
assumed-extract = { $table } est un extrait complet, sans clé NULL. Il peut être vide.
assumed-no-duplicates = Un extrait a une seule ligne par clé. Les doublons n’ont pas été essayés.
assumed-once-a-day = Le chargement tourne une fois par jour, ou de nouveau sur le même extrait, et des jours peuvent être sautés. Deux changements le même jour n’ont pas été essayés.
assumed-rising-stamp = { $column } croît à chaque changement, et se situe après le chargement précédent. Les lignes en retard n’ont pas été essayées.
assumed-no-lost-connection = Un chargement va jusqu’au bout. Une perte de connexion n’a pas été essayée.
assumed-values = Les valeurs respectent les types, les longueurs et les contraintes de vos tables. Là où c’est permis, elles peuvent être NULL. Les nombres ne sont pas négatifs, et les dates vont de 1971 à 2050.
assumed-text = Un texte peut être vide, ou être un mot comme 'Unknown'. Il compte au plus 60 caractères, et n’a ni espaces aux extrémités, ni caractères de contrôle, ni aucun de | ^ ~ < > # @.
assumed-no-case-change = Deux valeurs ne diffèrent jamais seulement par une casse ou des accents que la collation ignore.
assumed-fixed = { $column } vaut toujours { $value }.
assumed-unchecked = Toute valeur convient dans { $columns }.
assumed-no-samples = Les lignes d’exemple de { $tables } ont été mises de côté.

# The comments of a script that shows a finding on a real warehouse.
script-safety = Exécutez ce script en entier, sur une seule connexion, dans une base d’essai vide. C’est votre propre SQL, avec { $prefix } devant le nom de chaque objet : il crée ses propres tables et ne nomme aucune des vôtres. Supprimez-les avant de le relancer.
script-set-clock = Là où votre SQL lit l’horloge, il reçoit à la place l’heure de chaque chargement.
script-real-clock = Le défaut tient au temps qui passe entre deux instructions : ce script lit donc la vraie horloge. Les heures ne seront pas celles attendues : regardez si chaque version finit quand la suivante commence.
script-not-shown = Exécuté ici, ce script ne donne pas exactement les lignes du constat. Elles peuvent dépendre de ce qu’un script ne peut pas régler : l’ordre des lignes, de grandes clés de substitution, ou une connexion perdue dans une procédure.
script-unsafe = Il n’y a pas de script pour ce constat, car nous ne pouvons pas garantir que cette instruction laisserait vos vraies tables intactes : { $sql }
script-tables = Les tables
script-load = Le chargement du { $time }
script-rerun = Le même extrait de nouveau, le { $time }
script-raises = Cette exécution provoque l’erreur.
script-connection-lost = La connexion est perdue ici.
script-comparison = Chaque ligne de { $table }, avec le nombre de fois où elle devrait y être et le nombre de fois où elle y est
script-rows = Ce que { $table } contient maintenant
