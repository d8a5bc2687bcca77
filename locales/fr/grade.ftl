# The grader. A diagnosis says what happened, what would now be wrong, and where to look, but not the solution.
# $who is like "Marc (customer_id 1)" or "sku 'A1', market 'FR'". $old, $new, $expected and $actual are SQL literals.
# $who has no known gender or first letter, so nothing agrees with it, and "de" or "que" never stands before it.

passed = { $histories ->
        [one] Réponse juste sur { $histories } historique.
       *[other] Réponse juste sur les { $histories } historiques.
    }
error-on-some = Votre SQL provoque une erreur sur cet historique : { $error }
with-large-keys-note = { $finding } Dans cet historique, la vérification a fait avancer les colonnes d’identité et les séquences d’environ un milliard, comme après des années de chargements.
answer-is-project = La réponse à cet exercice est un dossier de fichiers dbt, et non un script.
answer-is-script = La réponse à cet exercice est un seul script SQL.
dialect-not-offered = Cet exercice n’est pas proposé en { $dialect }.
cannot-deliver = Impossible de placer les lignes du jour suivant dans { $table } : la table a été supprimée, ou ses colonnes ont été modifiées.
trigger-changed-source = Après les changements du jour, { $table } ne contient pas ce qui y a été écrit. Un déclencheur a annulé ou modifié un changement. Il doit laisser passer chacun tel quel, comme le fait un déclencheur AFTER.

heading-past = { $table } au { $date }, chargement déjà fait
heading-load = { $table } au { $date }
heading-source = La source au { $date }
heading-expected = Résultat attendu
heading-actual = Votre résultat

rule-new = Une nouvelle clé est ajoutée, avec les bonnes valeurs
rule-unchanged = Ce qui n’a pas changé reste tel quel
rule-changes = Un changement est traité, quelle que soit la colonne
rule-nulls = NULL compte comme une valeur à part entière
rule-exact = Les valeurs sont gardées telles quelles, et la moindre différence compte
rule-again = Un deuxième et un troisième changement sont traités
rule-several = Chaque clé est traitée pour elle-même, quel que soit leur nombre
rule-missing = Une clé absente de l’extrait reste intacte
rule-deletes = Les suppressions et les retours sont traités
rule-duplicates = Plusieurs lignes pour une même clé sont traitées
rule-late = Un changement en retard trouve sa place
rule-dates = Le chargement fonctionne à toute date et à toute heure
rule-rerun = Une seconde exécution ne change rien
rule-source = Les tables que vous lisez restent intactes
rule-atomic = Après une panne, le changement est appliqué en entier ou pas du tout
rule-mixed = Des historiques aléatoires qui mêlent tout cela
rule-variations = Le résultat est juste, sur d’autres données aussi
rule-keys = Les clés de substitution sont uniques, ne changent jamais et peuvent être n’importe quels nombres
rule-rest = Les autres tables et objets sont conformes à l’énoncé
untried-rule = { $rule } (pas encore essayé)

shape-no-table = Il n’y a pas de table { $table } après l’exécution de votre SQL.
shape-elsewhere = Il n’y a pas de table { $table } après l’exécution de votre SQL. Il y en a une dans un autre schéma : { $other }.
shape-no-column = { $table } n’a pas de colonne { $column } après l’exécution de votre SQL.
shape-type = Après l’exécution de votre SQL, la colonne { $column } de { $table } est de type { $found }. Il lui faut un type comme { $expected }.
shape-extra-column = { $table } a une colonne de plus, { $column }. La table doit s’en tenir aux colonnes prévues.
diagnosis-wrong-table = { $shape }

the-change = Le { $date }, pour { $who }, la valeur de { $column } est passée de { $old } à { $new }
which-version = { $versions ->
        [1] {""}
       *[other] , dans la version { $version } sur { $versions }
    }
the-cell = Le { $date }, pour { $who }{ which-version }, { $cell } vaut { $actual } au lieu de { $expected }.
stale-reports = { $kind ->
        [history] Les rapports qui lisent l’historique dans { $table } ne montreraient pas le changement.
       *[dimension] Les rapports continueraient d’afficher l’ancienne valeur.
    }

diagnosis-change-missed = { the-change }, et { $table } ne le montre pas. { stale-reports }
diagnosis-column-not-tracked = { the-change }, et votre chargement ne l’a pas vu, alors qu’il voit les changements d’une autre colonne. { stale-reports } La colonne { $column } fait-elle partie de celles que vous comparez entre la source et la dimension ?
diagnosis-needs-all-columns = { the-change }, et votre chargement ne l’a pas vu. Il le voit quand toutes les colonnes changent ensemble. { stale-reports } Comment vos comparaisons sont-elles combinées ?
diagnosis-missed-null-change = { the-change }, et votre chargement ne l’a pas vu. { stale-reports } Que donne une comparaison quand l’un des côtés est NULL ?
diagnosis-null-hides-change = { the-change }, et votre chargement ne l’a pas vu parce que { $null } est NULL. { stale-reports } Quel est l’effet d’un NULL sur l’expression qui le contient ?
diagnosis-missed-empty-text = { the-change }, et votre chargement ne l’a pas vu. Un texte vide est une valeur, différente de NULL. Votre chargement transforme-t-il quelque part l’un en l’autre ?
diagnosis-missed-placeholder = { the-change }, et votre chargement ne l’a pas vu. { stale-reports } Que se passe-t-il quand la valeur qui remplace NULL apparaît dans les données ?
diagnosis-missed-case-change = { the-change }, et votre chargement ne l’a pas vu. Ici, la casse compte : la correction n’atteindrait jamais les rapports. Votre comparaison ignore-t-elle la casse ?
diagnosis-missed-long-value = { the-change }, et votre chargement ne l’a pas vu. Les deux valeurs ne diffèrent que près d’une extrémité. Une conversion ou une fonction tronque-t-elle le texte avant la comparaison ?
diagnosis-missed-small-change = { the-change }, et votre chargement a jugé les deux valeurs égales. { stale-reports } Comparez-vous les valeurs elles-mêmes, ou quelque chose qui en est dérivé ?
diagnosis-missed-shifted-text = Le { $date }, pour { $who }, les valeurs sont passées de { $was } à { $is }, et votre chargement ne l’a pas vu. { stale-reports } Une fois leurs valeurs mises bout à bout, les deux lignes diffèrent-elles encore ?
diagnosis-missed-return = { the-change }, une valeur déjà prise par le passé, et votre chargement ne l’a pas vu. La ligne courante est désormais fausse. À quelles versions comparez-vous la source ?
diagnosis-only-some-changes = { the-change }, et votre chargement ne l’a pas vu. Il traite pourtant ce changement quand il n’y a aucune autre clé. Agit-il sur toutes les lignes, chacune selon sa propre clé ?
diagnosis-twin-skipped = Le { $date }, votre chargement a ignoré { $who }, dont les valeurs sont identiques à celles d’une autre clé. Cette ligne ou son changement manquerait aux rapports. Le rapprochement des lignes se fait-il sur leur clé ?
diagnosis-new-customer-forgotten = { $who } apparaît pour la première fois le { $date }, et votre chargement n’a pas ajouté sa ligne à { $table }. Ses faits ne trouveraient aucune ligne à joindre. Que devient une ligne source sans correspondance ?
diagnosis-unknown-row = Le { $date }, { $table } a une ligne pour { $who }, qui ne devrait pas en avoir. L’avez-vous insérée, ou était-elle déjà là ?
diagnosis-other-row-changed = Votre modification a aussi touché { $who }, dont l’énoncé ne parle pas. Chaque instruction se limite-t-elle à la bonne clé ?
diagnosis-missing-customer-deleted = { $who } ne figure pas dans l’extrait du { $date }, et votre chargement a retiré cette clé de { $table }. Ses anciens faits perdraient leur ligne. Une clé absente doit rester telle quelle.
diagnosis-missing-customer-closed = { $who } ne figure pas dans l’extrait du { $date }, et votre chargement a fermé sa version courante. Ici, une clé absente doit rester telle quelle, sinon elle disparaîtrait des rapports du jour.
diagnosis-missing-customer-changed = { $who } ne figure pas dans l’extrait du { $date }, et votre chargement a modifié ses lignes. Une clé absente doit rester telle quelle. Que font vos instructions quand elles ne trouvent pas de ligne source ?
diagnosis-delete-missed = Le { $date }, { $who } a disparu de la source, et sa version est toujours courante dans { $table }. Les rapports du jour la compteraient.
diagnosis-return-missed = Le { $date }, { $who } est de retour dans la source, et n’a pas de version courante. Cette clé manquerait aux rapports du jour. Comment traitez-vous une clé dont toutes les versions sont fermées ?
diagnosis-duplicates-not-resolved = Le chargement du { $date } apporte plusieurs lignes pour { $who }, et { $table } se retrouve avec { $got ->
        [one] { $got } ligne
       *[other] { $got } lignes
    } pour cette clé au lieu de { $wanted }. Les jointures multiplieraient ses faits. Parmi ces lignes, lesquelles comptent ?
diagnosis-wrong-duplicate-kept = { the-cell } Le chargement apporte plusieurs lignes pour cette clé. Laquelle est la plus récente ?
diagnosis-change-between-loads-lost = { $who } a changé plusieurs fois avant le chargement du { $date }, et { $table } a { $got ->
        [one] { $got } version
       *[other] { $got } versions
    } sur { $wanted }. Un rapport sur la période intermédiaire serait faux.
diagnosis-late-change-missed = Le chargement du { $date } apporte pour { $who } un changement antérieur à un autre déjà chargé, et votre script l’a écarté. Les rapports sur cette période restent faux.
diagnosis-late-change-misplaced = Le chargement du { $date } apporte pour { $who } un changement antérieur à un autre déjà chargé, et il n’a pas été placé là où sa date le demande. La dernière ligne arrivée n’est pas toujours la plus récente.
diagnosis-duplicate-version = Le { $date }, { $table } a reçu plusieurs fois la même ligne pour { $who }. Toute jointure compterait ses faits deux fois. Votre jointure peut-elle trouver plusieurs lignes, ou deux étapes peuvent-elles l’insérer ?
diagnosis-duplicate-row = Après le { $date }, { $table } a { $got ->
        [one] { $got } ligne
       *[other] { $got } lignes
    } pour { $who }. La table doit garder une seule ligne par clé : toute jointure multiplierait désormais ses faits.
diagnosis-row-lost = Après le { $date }, { $table } n’a aucune ligne pour { $who }. Ses faits ne trouveraient rien à joindre.
diagnosis-two-current-rows = Après le { $date }, { $who } a { $open } lignes courantes ({ $current }). Les rapports du jour compteraient cette clé deux fois. Fermez-vous une version dans tous les cas où vous en ouvrez une ?
diagnosis-no-current-row = Après le { $date }, { $who } n’a pas de ligne courante ({ $current }) : une version a été fermée, et aucune n’a été ouverte. Cette clé manquerait aux rapports du jour. Que voit l’étape qui insère, et que laisse-t-elle passer ?
diagnosis-flag-disagrees = Après le { $date }, { $who } a une ligne où { $flag } contredit { $end }. Un rapport fondé sur l’indicateur différerait d’un rapport fondé sur les dates. Les deux colonnes sont-elles mises à jour ?
diagnosis-flag-still-disagrees = { $who } a une ligne où { $flag } contredit { $end }, comme avant l’exécution de votre SQL. Votre mise à jour atteint-elle cette ligne ?
diagnosis-history-lost = Après le { $date }, { $table } n’a que { $got ->
        [one] { $got } ligne
       *[other] { $got } lignes
    } sur { $wanted } pour { $who }. Une version est perdue : les rapports sur le passé changeraient.
diagnosis-history-rewritten = { the-cell } Le passé de cette version était déjà établi : les rapports d’hier donneraient maintenant un autre résultat. Quelles lignes et quelles colonnes votre mise à jour atteint-elle ?
diagnosis-extra-version = Après le { $date }, { $table } a { $got ->
        [one] { $got } ligne
       *[other] { $got } lignes
    } pour { $who } au lieu de { $wanted }. L’historique montre un changement qui n’a jamais eu lieu.
diagnosis-needless-version = Rien n’a changé pour { $who } le { $date }, et votre chargement a créé une version. La table grossirait à chaque chargement, et le décompte des changements serait faux. Comparez-vous avant d’écrire ?
diagnosis-null-seen-as-change = Rien n’a changé pour { $who } le { $date }, et votre chargement a créé une version. Sa colonne { $column } est NULL les deux jours. Pour votre comparaison, NULL est-il égal à NULL ?
diagnosis-compared-with-old-version = Rien n’a changé pour { $who } le { $date }, et votre chargement a créé une version. Cette clé a une ancienne version avec d’autres valeurs. À quelle version comparez-vous la source ?
diagnosis-untracked-column-versioned = { the-change }, et votre chargement a créé une version. Ici, un changement de cette seule colonne n’en crée pas : le décompte des changements serait trop élevé.
diagnosis-open-end-convention = { the-cell } C’est ainsi que { $table } marque une version encore ouverte, et les rapports en dépendent.
diagnosis-end-date-convention = { the-cell } Il existe deux conventions : une version se termine soit le jour où la suivante commence, soit la veille. Cette ligne suit l’une, et { $table } doit suivre l’autre. Quand on mêle les deux, un jour est perdu ou compté deux fois.
diagnosis-fixed-date = { the-cell } Votre chargement écrit cette même date quel que soit le jour. D’où la date devrait-elle venir ?
diagnosis-backdated-start = { the-cell } Certains entrepôts font commencer la première version dans un passé lointain, mais ici les rapports montreraient alors la clé avant qu’elle n’existe.
diagnosis-wrong-start-date = { the-cell } Un rapport à une date située entre les deux prendrait la mauvaise version.
diagnosis-wrong-end-date = { the-cell } Il en résulte un trou ou un chevauchement, où un rapport ne trouve aucune version, ou en trouve deux.
diagnosis-wrong-change-date = { the-cell } Un rapport sur les changements récents serait faux.
diagnosis-needless-change-date = { the-cell } Aucune des colonnes qui déterminent cette date n’a changé : un rapport sur les changements récents citerait cette clé à tort.
diagnosis-original-overwritten = { the-cell } Une colonne de type 0 garde la première valeur, même NULL. Les rapports par origine seraient désormais faussés.
diagnosis-previous-on-new-customer = { the-cell } Cette clé est nouvelle : rien n’a encore changé pour elle.
diagnosis-previous-lost = { the-cell } La valeur de la colonne suivie n’a pas changé : sa valeur précédente devait donc rester. Elle est maintenant perdue pour un rapport avant/après.
diagnosis-previous-not-kept = { the-cell } Cette colonne doit contenir la valeur qui vient d’être remplacée, sinon un rapport avant/après est faux. De quel côté la copiez-vous, et à quel moment ?
diagnosis-old-value-carried = { the-cell } La nouvelle version a gardé l’ancienne valeur, que les rapports présenteraient comme actuelle. D’où la nouvelle ligne tire-t-elle cette colonne ?
diagnosis-stale-current-value = { the-cell } Cette colonne doit porter la dernière valeur sur toutes les versions, sinon un rapport selon les valeurs d’aujourd’hui (as is) coupe une clé en deux. Quelles versions mettez-vous à jour ?
diagnosis-value-not-overwritten = { the-cell } L’ancienne valeur n’a pas été écrasée. { stale-reports }
diagnosis-null-and-empty-confused = { the-cell } Un texte vide est une valeur, et NULL est l’absence de valeur. Le décompte des valeurs manquantes serait désormais faux.
diagnosis-wrong-value = { the-cell } Vérifiez quelle valeur va dans quelle colonne.
diagnosis-rerun-changes-data = Votre chargement est juste le { $date }, mais une seconde exécution sur les mêmes données modifie de nouveau { $table }. Un traitement relancé corromprait l’historique. Chaque instruction repose-t-elle sur une vraie différence entre la source et la dimension ?
diagnosis-source-changed = Votre SQL a modifié { $table } le { $date }. Cette table doit seulement être lue : d’autres traitements, et une seconde exécution, en ont besoin telle qu’elle était.
diagnosis-not-atomic = Si la connexion est perdue après l’instruction de la ligne { $line }, la table { $table } reste à moitié modifiée, et tous ses lecteurs la voient ainsi. Comment faire pour que plusieurs instructions n’en fassent qu’une ?
diagnosis-open-transaction = Votre script se termine avec une transaction encore ouverte. La connexion se ferme alors, et tout ce qui suit BEGIN est annulé.
diagnosis-surrogate-key-changed = La ligne où { $column } valait { $old } a maintenant une autre clé. Les faits qui portent l’ancienne ne désigneraient plus rien, ou désigneraient la mauvaise ligne.
diagnosis-not-built = Après votre réponse, « { $sql } » échoue : { $error }

subject-query = Votre requête
subject-table = { $table }
the-counts = { $subject } donne { $got ->
        [one] { $got } ligne
       *[other] { $got } lignes
    } au lieu de { $wanted }.
diagnosis-authored = { $text }
diagnosis-depends-on-order = { $subject } donne un résultat juste ou faux selon l’ordre des lignes, qu’aucun entrepôt ne garantit. Une ligne peut-elle correspondre à plusieurs autres, ou deux lignes peuvent-elles être à égalité ?
with-bulk-note = { $diagnosis } Les changements d’un jour arrivent dans { $table } par un DELETE, un UPDATE et un INSERT. Chacun peut toucher plusieurs lignes, et l’UPDATE peut réenregistrer une ligne à l’identique.
diagnosis-no-result = Votre script ne donne aucune ligne à vérifier. Terminez-le par une requête.
diagnosis-wrong-columns = Votre requête donne les colonnes { $found }. L’énoncé demande { $expected }.
diagnosis-wrong-order = { $subject } donne les bonnes lignes, mais pas dans l’ordre que demande l’énoncé.
diagnosis-fits-only-the-example = { $subject } est juste sur l’exemple, mais donne les mêmes lignes quel que soit le contenu des tables. Il faut lire ces tables.
diagnosis-boundary-day = { $subject } ne se trompe ici que parce qu’une version commence ou se termine à un jour près de la date examinée. Les totaux seraient faux autour de chaque changement. Quel côté d’une borne compte, et à quelle heure ?
diagnosis-rows-dropped = { the-counts } Il manque { $expected } : un rapport serait donc incomplet. Quelle condition ou quelle jointure écarte cette ligne ?
diagnosis-rows-doubled = { the-counts } La ligne { $actual } est de trop pour sa clé, qui serait comptée deux fois. À quelle étape une ligne peut-elle se dédoubler ?
diagnosis-extra-rows = { the-counts } La ligne { $actual } ne devrait pas y être. Quelle condition devrait l’écarter ?
diagnosis-wrong-values = { $subject } donne { $actual } au lieu de { $expected }. La différence est dans { $columns }. À partir de quelles lignes est-ce calculé, et comment ?
diagnosis-row-not-written = Il manque à { $subject } la ligne { $expected }. Quelle instruction devrait l’écrire, et couvre-t-elle ce cas ?
diagnosis-row-not-due = { $subject } a une ligne de trop : { $actual }. Quelle instruction l’écrit, et le devrait-elle dans ce cas ?
diagnosis-row-written-wrong = { $subject } contient { $actual } au lieu de { $expected }. La différence est dans { $columns }. Quelle instruction y écrit, et quelles lignes atteint-elle ?
diagnosis-missed-in-part = { the-change }. Votre chargement l’a écrit, mais a laissé { $actual } dans { $cell }{ which-version }, où il faut { $expected }. Il s’en sort avec des valeurs ordinaires. Que font vos comparaisons et vos expressions des valeurs présentes ici ?
diagnosis-new-customer-sometimes = { $who } apparaît le { $date }, et votre chargement ne l’a pas ajouté à { $table }, alors qu’il ajoute les nouvelles clés dans des cas plus simples. Ses faits ne trouveraient aucune ligne à joindre. Qu’y a-t-il d’autre dans cet historique, et quel effet cela a-t-il sur votre condition ?
diagnosis-end-time-convention = { the-cell } Il existe deux conventions : une version se termine soit à l’instant où la suivante commence, soit juste avant. Cette ligne suit l’une, et { $table } doit suivre l’autre. Quand on mêle les deux, un instant est perdu ou compté deux fois.

diagnosis-clock-read-twice = Le { $date }, une version de { $who } finit { $milliseconds } ms avant le début de la suivante. Un fait tombé dans ce trou ne trouverait aucune version. Le temps passe entre deux instructions : lisez l’horloge une seule fois, et utilisez cette valeur pour les deux.
diagnosis-clock-overlap = Le { $date }, une version de { $who } finit { $milliseconds } ms après le début de la suivante. Un fait tombé dans ce chevauchement serait compté deux fois. Le temps passe entre deux instructions : lisez l’horloge une seule fois, et utilisez cette valeur pour les deux.
diagnosis-clock-has-moved = { $subject } ne serait juste le { $date } que si le temps s’arrêtait. Chaque instruction lit une heure plus tardive, et ne retrouve donc pas celle qu’une instruction précédente a écrite. Lisez l’horloge une seule fois, et utilisez cette valeur partout.
diagnosis-hash-collision = { $subject } donne un résultat faux quand { $old } et { $new } se rencontrent, car votre hachage, tel que vous l’utilisez, est le même pour les deux. Un vrai changement serait manqué pour toujours. Combien de valeurs différentes un hachage aussi court peut-il prendre ?
diagnosis-symbol-in-text = { $subject } donne un résultat faux avec le texte { $text }, et pas avec des mots simples. Ses symboles sont des caractères ordinaires. Utilisez-vous une valeur comme motif, à la manière de LIKE, ou en retirez-vous des caractères ?
diagnosis-relies-on-key-order = { $subject } n’est juste que si les clés de substitution croissent avec le temps. Ici, une version plus ancienne a la clé la plus haute, comme après un rechargement ou un changement en retard. Quelles colonnes disent quand une version était valide ?
diagnosis-fraction-lost = { $subject } est juste avec des secondes entières, mais pas avec une heure comme { $time }. Une conversion ou une fonction coupe-t-elle ou arrondit-elle une heure, ou un intervalle finit-il sur une seconde entière ?
diagnosis-far-date = { $subject } est juste avec des dates plus proches, mais pas avec { $time }. Une date fixe tient-elle lieu de « sans fin » ou de « sans début » ? Testez la borne ouverte elle-même, et aucune date ne pourra la dépasser.
diagnosis-text-cut = { the-cell } Une partie du texte est perdue, et il ne correspond plus à la source. Une conversion, une variable trop courte ou une fonction le coupe-t-elle, ou en retire-t-elle les espaces ?
diagnosis-latest-duplicate-missed = { the-change }, et votre chargement l’a manqué. Le chargement apporte plusieurs lignes pour cette clé. Laquelle est la plus récente ?

diagnosis-key-column-ignored = { $subject } donne un résultat faux le { $date } quand { $first } et { $second } sont là ensemble, et juste quand les clés n’ont aucune partie commune. Ces deux clés ne diffèrent que par { $columns }, et l’une est prise pour l’autre. Chaque jointure, sous-requête et PARTITION BY utilisent-ils la clé entière ?
diagnosis-keys-run-together = { $subject } donne un résultat faux le { $date } quand { $first } et { $second } sont là ensemble, et juste avec d’autres clés. Leurs parties mises bout à bout, les deux se lisent { $text }. Le rapprochement se fait-il sur chaque colonne de la clé, ou sur quelque chose qui en est dérivé ?
diagnosis-keys-confused = { $subject } donne un résultat faux le { $date } quand { $first } et { $second } sont là ensemble, et juste avec des clés moins ressemblantes. Rapprochez-vous les clés telles quelles, sans conversion, motif ni fonction ?
diagnosis-key-mishandled = { $subject } donne un résultat faux le { $date } avec { $first }, et juste avec une clé plus ordinaire. Une conversion, une variable ou une fonction modifie-t-elle la clé en chemin ?
diagnosis-compared-before-cleaning = Le { $date }, votre chargement a créé une version inutile pour { $who }. Dans la source, { $source } vaut { $raw }, que { $table } enregistre à juste titre comme { $stored }. Comparez-vous la valeur telle qu’elle arrive, ou telle que vous l’enregistrez ?
diagnosis-flag-wrong = { the-cell } Un rapport du jour prendrait les mauvaises lignes.
diagnosis-flag-unknown = Après le { $date }, { $flag } vaut { $written } dans une ligne de { $who }. Il faut exactement { $yes } ou { $no }, sinon un rapport qui teste ces valeurs peut manquer la ligne.
diagnosis-new-row-not-current = Après le { $date }, { $who } a une nouvelle ligne, mais aucune ligne courante ({ $current }). Cette clé manquerait aux rapports du jour. Qu’est-ce que votre insertion y écrit, et une instruction suivante ferme-t-elle aussi la nouvelle ligne ?
diagnosis-overwritten-in-place = { the-change }, et { $table } a maintenant la nouvelle valeur à la place de l’ancienne. Un changement de cette colonne doit créer une version. Sans l’ancienne, les rapports sur le passé changeraient.
diagnosis-row-not-deleted = Le { $date }, { $who } a disparu de la source, et sa ligne est toujours dans { $table }. Les rapports la compteraient.
diagnosis-ignored-column-changed = { the-cell } Un changement de cette colonne doit être ignoré jusqu’à la prochaine version. Laquelle de vos mises à jour la modifie ?
with-rerun-cell = { $diagnosis } Ici, pour { $who }{ which-version }, la seconde exécution a fait passer { $cell } de { $expected } à { $actual }.
with-rerun-rows = { $diagnosis } Ici, pour { $who }, la seconde exécution a fait passer le nombre de lignes de { $wanted } à { $got }.
diagnosis-surrogate-key-not-unique = Deux lignes ont { $value } dans { $column }. Un fait ne saurait pas laquelle il désigne. Chaque nouvelle ligne reçoit-elle sa propre valeur, même quand plusieurs arrivent dans un même chargement ?
diagnosis-surrogate-key-null = Pour { $who }, une ligne a NULL dans { $column }. Aucun fait ne pourrait la désigner.
diagnosis-missed-return-in-place = { the-change }, une valeur déjà prise par le passé, et votre chargement ne l’a pas vu. { stale-reports } Comparez-vous la source à la seule valeur actuelle ?
diagnosis-null-not-written = { the-change }, et votre chargement ne l’a pas vu. { stale-reports } Que donne une comparaison quand l’un des côtés est NULL, et votre mise à jour écrit-elle un NULL tel quel ?
with-missing-keys-note = { $diagnosis } Si la conception dit l’inverse de ce que vous voulez, corrigez ce qu’elle dit des clés absentes : le défaut est alors dans les cas que votre chargement traite autrement.
with-needless-version-note = { $diagnosis } Si oui, chaque colonne est-elle comparée à celle où elle est enregistrée, et chaque exécution part-elle de tables de travail vides ?
diagnosis-version-not-made = Le { $date }, { $who } devait recevoir une nouvelle version, et { $table } n’en a pas eu. Qu’est-ce qui compte ici comme un changement ?
diagnosis-row-added-for-delete = { $who } a disparu de la source le { $date }, et { $table } a { $got } lignes pour cette clé au lieu de { $wanted }. C’est plus que cette table n’en garde pour une suppression.
diagnosis-wrong-case = { the-cell } Seules les majuscules diffèrent, et un texte est stocké tel qu’il est écrit.
diagnosis-other-value = { the-cell } D’où cette colonne tire-t-elle sa valeur ?
diagnosis-boundary-date = { $subject } ne se trompe ici que parce qu’une version commence ou se termine à un jour près de la date examinée. Les totaux seraient faux autour de chaque changement. Les jours où une version commence et se termine lui appartiennent-ils ?
diagnosis-should-stay-open = Après le { $date }, { $who } n’a aucune ligne courante ({ $current }), alors que sa dernière version devrait être ouverte. Cette clé manquerait aux rapports du jour. Quelles lignes votre mise à jour atteint-elle, et qu’y écrit-elle ?
diagnosis-two-left-open = Après le { $date }, { $who } a { $open } lignes courantes ({ $current }). Les rapports du jour compteraient cette clé deux fois. Laquelle devrait avoir une fin, et votre mise à jour lui en donne-t-elle une ?
diagnosis-row-not-asked-for = { $who } apparaît pour la première fois le { $date }, et votre SQL lui a ajouté une ligne dans { $table }. Cet énoncé ne demande aucune ligne pour une nouvelle clé.
diagnosis-version-of-passing-row = Le chargement du { $date } apporte plusieurs lignes pour { $who }, et ses versions dans { $table } sont au nombre de { $got } au lieu de { $wanted }. On compterait trop de changements. Lesquelles de ces lignes comptent ?
