# What the SQL engine says about a script's text, its batches and its procedures.

## Characters that come with pasted text

pasted-character = Il y a ici { $name } ({ $code }), ce qui arrive souvent avec un texte collé depuis une page web.
pasted-quote = le guillemet typographique { $sign }
pasted-non-breaking-space = une espace insécable
pasted-space = une espace typographique
pasted-zero-width-space = une espace sans chasse
pasted-byte-order-mark = une marque d’ordre des octets
pasted-soft-hyphen = un trait d’union conditionnel
pasted-invisible = un caractère de mise en forme invisible
pasted-dash = le tiret typographique { $sign }
pasted-full-width = le signe pleine chasse { $sign }
pasted-math-sign = le signe mathématique { $sign }
pasted-type-sign = Tapez { $sign } à la place.
pasted-type-quote = Tapez " autour d’un nom, ou ' autour d’un texte.
pasted-type-space = Tapez une espace ordinaire à la place.
pasted-type-dash = Tapez - pour un moins, ou -- pour commencer un commentaire.
pasted-delete = Ce caractère ne se voit pas. Supprimez-le, ou retapez cette partie de la ligne.

## Batches, procedures and handlers

batch-compiled-first = Un lot est compilé avant toute exécution : il ne peut donc pas utiliser une colonne qu’il ajoute. Mettez l’ALTER TABLE dans un lot précédent, suivi de GO.
procedure-goes-on = Ligne { $line } : ceci fait encore partie de la procédure { $name }, qui va jusqu’à la fin de son lot. Pour l’exécuter à part, mettez GO avant.
doomed-at-batch-end = Le lot s’est terminé dans une transaction qu’une erreur avait rendue impossible à valider : elle a donc été annulée.
drop-the-other-procedure = Une procédure { $name } avec d’autres paramètres existe, et l’entrepôt garderait les deux. Supprimez-la d’abord avec DROP, ou choisissez un autre nom.
constant-assigned = { $name } est déclarée CONSTANT : elle ne peut pas recevoir une autre valeur.
no-return = La fonction { $name } est arrivée à sa fin sans RETURN.
vacuum-in-transaction = VACUUM ne peut pas s’exécuter dans une transaction, un bloc ou une procédure.
code-unknown = Nous ne connaissons pas le code que l’entrepôt donne à l’erreur interceptée : { $error }
identity-insert-elsewhere = IDENTITY_INSERT est déjà activé pour { $table }, et ne peut l’être que pour une table. Désactivez-le d’abord pour celle-ci.

## Changes to tables and views

unknown-constraint = La table n’a pas de contrainte nommée { $name }.
type-change = Une colonne ne peut pas passer de { $from } à { $to }. Seuls un texte plus long ou un autre nombre de chiffres avant la virgule sont permis.
type-under-view = Le type de { $column } ne peut pas changer tant que la vue { $view } la lit. Supprimez d’abord la vue.
view-columns = OR REPLACE ne peut qu’ajouter des colonnes à la fin de la vue { $name }. Pour changer les autres, supprimez d’abord la vue.
null-in-key = { $column } fait partie de la clé primaire et doit donc rester NOT NULL.
