# What the SQL engine says. Names, values and SQL are passed in and are never translated.

unsupported = Le playground ne sait pas exécuter ceci : { $construct }. Il se peut très bien que ce SQL soit valide.
internal = Le playground a échoué sur cette instruction. L’erreur vient de nous, pas de vous ({ $detail }).
too-many-digits = Le playground ne sait pas exécuter ceci : il faudrait un décimal de plus de 28 chiffres.
other-dialect = { $construct } n’existe pas en { $dialect }.
empty-script = Il n’y a pas de SQL à exécuter. Écrivez d’abord une instruction.

## Help that follows an error

write-instead = Ici, on écrirait : { $sql }
did-you-mean = Vouliez-vous dire { $name } ?
did-you-mean-case = Vouliez-vous dire { $name } ? Un nom entre guillemets doubles doit respecter la casse.
in-other-database = Il y en a une dans la base { $other }, mais la base courante est { $current }. Un USE est-il de trop, ou manquant ?
quotes-make-names = Les guillemets doubles désignent un nom. Pour du texte, écrivez '{ $text }'.
use-alias = Ici, la table a l’alias { $alias } : utilisez-le.
window-use-qualify = Pour filtrer sur son résultat, utilisez QUALIFY.
window-use-subquery = Calculez-la dans une sous-requête, et filtrez à l’extérieur.
identity-given-help = Omettez la colonne, ou autorisez l’écriture avec { $sql }.
syntax-semicolon = Manque-t-il un point-virgule juste avant ?
limit-join-help = Manque-t-il sa condition à une jointure ?
limit-recursion-help = La requête récursive finit-elle par s’arrêter ?

## Limits

limit-script = Le script dépasse { $most } octets, la limite du playground.
limit-nesting = Des parenthèses ou des blocs sont imbriqués sur plus de { $most } niveaux, la limite du playground.
limit-operators = Cette instruction compte plus de { $most } opérateurs, la limite du playground.
limit-depth = La profondeur dépasse ici { $most } niveaux, la limite du playground.
limit-tables = Dans le playground, un FROM peut joindre au plus { $most } tables.
limit-rows = Cela produirait plus de { $most } lignes, la limite du playground.
limit-work = Cela demande plus de travail que le playground n’en autorise ({ $most } étapes).
limit-text = Cela produirait un texte de plus de { $most } octets, la limite du playground.
limit-calls = Des procédures, des vues ou des tâches s’appellent sur plus de { $most } niveaux. L’une d’elles s’appelle-t-elle elle-même ?
limit-task-runs = Avancer autant l’horloge lancerait des tâches plus de { $most } fois. Avancez-la moins, ou suspendez une tâche.

## Syntax

syntax = Erreur de syntaxe sur { $found } : on attendait { $expected }.
syntax-ends-early = L’instruction se termine trop tôt : on attendait { $expected }.
syntax-wanted =
    { $what ->
        [a-statement] une instruction, comme SELECT ou UPDATE
        [an-expression] une valeur ou une colonne
        [identifier] un nom
        [end] la fin
        [end-of-statement] la fin de l’instruction
        [semicolon] la fin de l’instruction
        [a-data-type-name] un type
       *[other] { $text }
    }
syntax-other = Erreur de syntaxe : { $detail }.
syntax-unclosed = Le guillemet ou le commentaire qui s’ouvre ici n’est jamais fermé.
semicolon-before = En T-SQL, l’instruction qui précède { $word } doit se terminer par un point-virgule.
merge-semicolon = En T-SQL, un MERGE doit se terminer par un point-virgule.
alone-in-batch = Ce CREATE doit être seul dans son lot. Mettez une ligne GO avant lui et une autre après.
go-alone = GO doit être seul sur sa ligne, sans point-virgule.
variable-needs-at = Le nom d’une variable commence par @, comme dans @{ $name }.
exec-argument = Un argument d’EXEC doit être une constante ou une variable. Mettez d’abord l’expression dans une variable.
replace-or-keep = OR REPLACE et IF NOT EXISTS se contredisent. N’en gardez qu’un.
needs-returns = Une procédure Snowflake doit avoir une clause RETURNS.
bad-object-name = Ce n’est pas un nom d’objet. Un nom a au plus trois parties : database.schema.table.
quoted-alias = Les guillemets simples délimitent du texte. Un alias s’écrit entre guillemets doubles, ou sans guillemets.

## Names

unknown-object = Aucune table ni vue ne s’appelle { $name }.
unknown-column = Aucune colonne ne s’appelle { $name } ici.
unknown-qualifier = Aucune table ne s’appelle { $name } dans cette partie de l’instruction.
unknown-variable = Aucune variable ne s’appelle { $name } ici.
unknown-schema = Il n’y a ni base de données ni schéma du nom de { $name }.
unknown-procedure = Aucune procédure ne s’appelle { $name }.
unknown-savepoint = Aucun point de sauvegarde ne s’appelle { $name }.
unknown-type = Aucun type ne s’appelle { $name }.
unknown-window = Aucune fenêtre ne s’appelle { $name }.
nothing-to-drop = Il n’y a rien à supprimer sous le nom { $name }.
wrong-object = { $name } est un objet de type { $found }, et non { $wanted }.
already-exists = { $name } existe déjà.
ambiguous-column = { $name } peut désigner { $first } ou { $second }. Précisez votre choix.
ambiguous-output = { $clause } { $name } peut désigner plusieurs des colonnes sélectionnées.
variable-or-column = { $name } est à la fois une variable et une colonne. Renommez la variable, ou précisez la table de la colonne.
repeated-name = Le nom { $name } est utilisé deux fois.
repeated-table = Deux tables s’appellent { $name } ici. Donnez un alias à l’une d’elles.
alias-columns = { $name } reçoit { $found ->
        [one] { $found } nom de colonne
       *[other] { $found } noms de colonnes
    }, mais a { $expected ->
        [one] { $expected } colonne
       *[other] { $expected } colonnes
    }.
no-such-position = { $clause } { $position } : cette position n’existe pas dans la liste du SELECT.
star-without-table = * demande une table après FROM.

## Types

type-mismatch = { $first } et { $second } sont incompatibles dans { $place }. Convertissez l’un des deux.
no-operator = Il n’existe pas d’opérateur pour { $left } { $sign } { $right }.
argument-types = { $name } n’accepte pas ces arguments : ({ $types }).
cannot-cast = Impossible de convertir { $from } en { $to }.
cannot-store = Une valeur de type { $from } ne peut pas être stockée dans { $to }.
not-a-condition = Il faut ici une condition, et ceci est une valeur de type { $ty }.
condition-as-value = En T-SQL, une condition n’est pas une valeur.
bad-digits = Un décimal a de 1 à 38 chiffres, et pas plus de chiffres après la virgule qu’il n’en a en tout.
bad-length = La longueur doit être comprise entre 1 et { $most }.
unit-unquoted = Le premier argument de { $name } est un mot comme day, sans guillemets.
part-of-date = Une DATE n’a ni heures, ni minutes, ni secondes. Convertissez-la d’abord dans un type qui porte une heure.

## Queries

not-grouped = { $name } doit figurer dans GROUP BY, ou dans un agrégat comme SUM ou MAX.
aggregate-not-allowed = Une fonction d’agrégation n’est pas autorisée dans { $clause }.
window-not-allowed = Une fonction de fenêtrage n’est pas autorisée dans { $clause }.
not-an-aggregate = { $name } n’est pas un agrégat, et n’accepte donc ni DISTINCT, ni FILTER, ni ORDER BY.
needs-over = { $name } demande une clause OVER.
window-overridden = La fenêtre { $name } définit déjà le partitionnement ou l’ordre de ses lignes.
window-positive = Cet argument d’une fonction de fenêtrage doit valoir au moins 1.
frame-backwards = Ce cadre de fenêtre se termine avant de commencer.
range-needs-one-key = RANGE avec un décalage demande exactement une expression dans ORDER BY.
qualify-needs-window = QUALIFY demande une fonction de fenêtrage, dans sa condition ou dans la liste du SELECT.
order-not-selected = Avec DISTINCT, ORDER BY ne peut utiliser que ce qui est sélectionné.
distinct-on-order = ORDER BY doit commencer par les expressions de DISTINCT ON.
ties-need-order = WITH TIES demande un ORDER BY.
negative-count = Le nombre indiqué dans { $clause } ne peut être ni négatif ni NULL.
set-columns = Les deux requêtes doivent avoir le même nombre de colonnes, or elles en ont { $left } et { $right }.
subquery-columns = Les deux côtés doivent avoir le même nombre de valeurs, or ils en ont { $expected } et { $found }.
subquery-rows = Cette sous-requête tient lieu d’une seule valeur, mais elle a renvoyé plusieurs lignes.
lateral-join-kind = Une sous-requête latérale ne peut pas être à droite d’une jointure RIGHT ou FULL.
into-in-subquery = INTO n’est autorisé que dans le SELECT le plus externe.
needs-query = Il faut ici une requête.
view-changed = La vue n’a plus les colonnes avec lesquelles elle a été créée. Recréez-la.
series-step = Le pas ne peut pas valoir zéro.

## Writes

value-count = Le nombre de valeurs ({ $found }) diffère du nombre de colonnes ({ $expected }).
not-writable = Impossible d’écrire dans { $name } : cet objet n’est pas fait des simples colonnes d’une seule table.
set-other-table = { $name } n’est pas une colonne de la table modifiée.
write-in-query = Un INSERT, un UPDATE, un DELETE ou un MERGE ne peut pas figurer ici.
write-gives-no-rows = Cette écriture n’a ni RETURNING ni OUTPUT : elle ne renvoie donc aucune ligne à lire.
identity-given = { $column } est une colonne d’identité, qui se remplit toute seule.
identity-needed = Tant que IDENTITY_INSERT est activé, il faut donner une valeur à { $column }.
no-identity = { $table } n’a pas de colonne d’identité.
arbitrary-match = Ligne { $line } : une ligne correspondait à plusieurs lignes sources de valeurs différentes. L’une d’elles a été retenue, et un vrai entrepôt peut retenir n’importe laquelle.
identity-update = { $column } est une colonne d’identité, qui ne peut pas être mise à jour.
merge-needs-when = Un MERGE demande au moins une clause WHEN.
merge-unreachable = Ce WHEN ne s’appliquera jamais : une clause précédente du même genre n’a pas de condition.
merge-action-twice = En T-SQL, chaque genre de WHEN ne peut avoir qu’un UPDATE, un DELETE et un INSERT.
merge-twice = Plusieurs lignes sources modifieraient la ligne ({ $row }). Dédoublonnez la source sur la clé de jointure.
conflict-twice = Deux des nouvelles lignes ont la même clé : ON CONFLICT modifierait deux fois la même ligne.
conflict-target = ON CONFLICT doit nommer les colonnes d’une clé primaire ou d’un index unique de la table.
not-null = La colonne { $column } de { $table } est NOT NULL, et ceci la mettrait à NULL.
duplicate-key = { $table } aurait deux lignes avec ({ $columns }) = ({ $values }), ce qui doit être unique.
duplicate-index-key = { $table } aurait deux lignes avec ({ $columns }) = ({ $values }), ce qu’un index unique interdit.
check-failed = La ligne ({ $row }) viole la contrainte CHECK ({ $check }) de { $table }.
foreign-key = { $table } aurait ({ $columns }) = ({ $values }), sans ligne correspondante dans { $parent }.

## Values

division-by-zero = Division par zéro.
out-of-range = { $value } ne tient pas dans le type { $ty }.
number-overflow = Le résultat est trop grand pour son type.
date-out-of-range = Le résultat n’est pas une date qui existe.
too-long = La valeur { $value } est trop longue pour le type { $ty }.
unreadable = { $value } n’est pas une valeur valide de type { $ty }.
unreadable-date = { $value } n’est pas une valeur valide de type { $ty }. Les dates s’écrivent sous la forme '2026-03-15'.
negative-length = Une longueur ne peut pas être négative.
outside-domain = La fonction n’a pas de résultat pour cet argument.
pattern-escape = Un motif LIKE ne peut pas se terminer par son caractère d’échappement.

## Objects

no-columns = Une table doit avoir au moins une colonne.
column-needs-name = La colonne { $position } n’a pas de nom. Donnez-lui-en un avec AS.
column-needs-type = La colonne { $name } doit avoir un type.
second-primary-key = Une table ne peut avoir qu’une clé primaire.
reference-needs-key = Une clé étrangère doit référencer une clé primaire ou des colonnes uniques de { $table }.
still-needed = { $by } dépend encore de { $name }.

## Transactions and scripts

no-transaction = Aucune transaction n’est ouverte.
transaction-open = Une transaction est déjà ouverte.
transaction-aborted = Une erreur précédente a interrompu cette transaction. Plus rien ne s’exécute avant un ROLLBACK.
transaction-doomed = Une erreur précédente a rendu cette transaction impossible à valider. Elle ne peut plus qu’être annulée.
transaction-in-block = Un bloc ne peut pas faire cela à la transaction dans laquelle il s’exécute.
transaction-unbalanced = Une procédure doit terminer toutes les transactions qu’elle ouvre, et aucune autre.
procedure-arguments = Les arguments ne correspondent pas à { $name }({ $parameters }).
no-destination = Dans un bloc, les lignes d’une requête doivent avoir une destination. Utilisez SELECT … INTO, ou PERFORM.
assign-and-select = Un même SELECT ne peut pas à la fois affecter des variables et renvoyer des lignes.
no-row = La requête n’a renvoyé aucune ligne, et il en fallait exactement une.
several-rows = La requête a renvoyé plusieurs lignes, et les variables ne peuvent en recevoir qu’une.
raised = { $text }
raised-message = { $text }
throw-number = Le numéro donné à THROW doit valoir au moins 50000.
nothing-to-raise = Aucune erreur n’est en cours de traitement ici : il n’y en a donc pas à relancer.

## Streams and tasks

stream-orphaned = Impossible de lire le stream { $name } : sa table { $table } a été supprimée ou remplacée. Recréez le stream.
stream-stale = Le stream { $name } est périmé : rien ne l’a consommé pendant plus de { $days ->
        [one] { $days } jour
       *[other] { $days } jours
    }. Recréez-le.
task-schedule = '{ $text }' n’est pas une planification. Écrivez '5 MINUTES' (de 10 secondes à 8 jours) ou 'USING CRON 0 2 * * * UTC'.
task-child-schedule = Une tâche qui s’exécute après une autre (AFTER) ne peut pas avoir sa propre planification.
task-needs-schedule = Pour être activée, une tâche doit avoir un SCHEDULE, un WHEN ou un AFTER. EXECUTE TASK l’exécute une seule fois.
task-root-running = Suspendez la tâche racine { $name } avant d’ajouter ou de modifier une tâche qui s’exécute après elle.
task-is-child = EXECUTE TASK lance une tâche racine. Celle-ci s’exécute après une autre.
task-cycle = Ces tâches s’attendraient mutuellement.

## Workspaces

workspace-damaged = Ce n’est pas un fichier d’espace de travail, ou il est endommagé ({ $detail }). Il a été laissé tel quel.
workspace-newer = Cet espace de travail est au format { $found }, et cette version connaît le format { $known }. Il a été laissé tel quel.
reserved-word =
    { $word } est un mot réservé en { $dialect }. Choisissez un autre nom, ou mettez-le { $quote ->
        [backtick] entre accents graves
       *[other] entre guillemets doubles
    }.
recursion-depth = La requête récursive a dépassé { $most } tours. { $sql } lève cette limite.
sequence-ended = La séquence a atteint sa valeur MINVALUE ou MAXVALUE.
computed-given = { $column } est calculée à partir d’autres colonnes : on ne peut pas lui donner de valeur.
add-brackets = Ajoutez des parenthèses pour indiquer quel opérateur passe en premier.
part-of-time = Une valeur TIME n’a ni jour, ni mois, ni année.
