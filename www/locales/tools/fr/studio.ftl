# The studio.

studio-pitch = Collez vos tables et une solution : vous obtenez un exercice qui vérifie les réponses de vos élèves. Votre travail est enregistré au fil de la saisie.

## The list of exercises
studio-exercises = Vos exercices
studio-unmade = Nouvel exercice, { $time }
studio-without-solution = sans sa solution
studio-copy = copie { $number }
studio-new = Nouveau
studio-open = Ouvrir…
studio-delete = Supprimer…
studio-delete-question = Supprimer « { $name } » de ce navigateur, avec ses brouillons précédents ? C'est définitif.
studio-delete-yes = Le supprimer
studio-delete-no = Le garder
studio-replaced = Un élément a été retiré ou remplacé. L'exercice tel qu'il était figure parmi les brouillons précédents.
studio-dismiss = OK
studio-remove = Retirer
studio-remove-what = Retirer : { $what }
studio-mend-first = Il faut pour cela des fichiers sans erreur.
studio-no-form = Il n'y a rien à montrer ici pour un quiz, ni tant que les fichiers contiennent une erreur.

## The steps
studio-steps = Étapes
studio-next = Suite : { $step }
studio-step-sql = SQL
studio-step-text = Texte
studio-step-example = Exemple
studio-step-rules = Règles
studio-step-answers = Point de départ
studio-step-try = Essayer
studio-step-verify = Valider
studio-step-take-away = Emporter
studio-step-files = Tous les fichiers
studio-about-sql = Nous exécutons votre solution pour voir ce qu'elle doit faire, et exigeons la même chose des réponses de vos élèves.
studio-about-text = Ce que lisent vos élèves, en Markdown.
studio-about-example = Les lignes que vos élèves voient et utilisent. Leurs réponses sont aussi vérifiées sur des lignes cachées.
studio-about-rules = Ce qu'une réponse doit réussir. La solution aussi : validez donc après chaque changement.
studio-about-answers = Ce que contient l'éditeur d'un élève au départ, et ce qu'il voit s'il demande la solution.
studio-about-try = L'exercice tel qu'un élève le reçoit. Rien de ce que vous faites ici n'est enregistré.
studio-about-verify = Prouve que la solution réussit, que le point de départ échoue, et que la vérification remarque de petits changements de la solution.
studio-about-take-away = Tant que vous ne l'emportez pas, votre travail n'existe que dans ce navigateur.
studio-about-files = Le dossier de l'exercice, sous forme de texte. Les autres étapes montrent et modifient ces mêmes fichiers.
studio-to-class = Une fois les travaux rendus, notez votre classe ici.

## SQL
studio-samples = Ou partez d'un exemple :
studio-sample-query = Une requête
studio-tables-help = Créez la source et la dimension. Pour une requête, insérez aussi quelques lignes.
studio-solution = Solution
studio-solution-help = Le SQL qui charge la dimension chaque jour, ou une requête qui l'interroge.
studio-open-solution = Ouvrir la solution…
studio-make = Créer l'exercice
studio-make-again = Le recréer
studio-make-with-design = Le créer avec cette conception
studio-made = L'exercice est créé.
studio-solution-fails = La solution a un défaut à corriger d'abord.
studio-not-made = Aucun exercice n'a pu en être tiré.
studio-outdated = Le SQL, le dialecte ou la conception a changé depuis. Recréer l'exercice conserve votre texte et vos lignes.
studio-other-tables = Les tables ont changé depuis la création de l'exercice. Si leurs colonnes ont changé, recréez-le.
studio-kept = Votre propre texte a été conservé dans { $files }. Vérifiez qu'il correspond toujours au SQL.

## Text
studio-name = Nom, sous lequel sont rangées les réponses et les notes
studio-bad-name = Un nom ne contient que les lettres de a à z, des chiffres, - et _. Il reste { $name }.
studio-name-shared = Un autre de vos exercices porte ce nom : les deux ne peuvent pas figurer dans un même cours.
studio-title = Titre
studio-part-lesson = Leçon
studio-part-task = Énoncé
studio-part-hint = Indice { $number }
studio-part-discussion = Discussion, montrée avec la solution
studio-part-question = Question { $number }
studio-part-right = Un bon choix, et pourquoi
studio-part-wrong = Un mauvais choix, et pourquoi
studio-task-help = Une ligne <!-- rules --> tient lieu des règles vérifiées, et les suit quand elles changent.
studio-add-hint = Ajouter un indice
studio-add-task = Ajouter un énoncé
studio-add-discussion = Ajouter une discussion
studio-preview = Aperçu
studio-languages = Langues
studio-text-language = Langue du texte
studio-language-code = Code d'une autre langue
studio-add-language = Ajouter une traduction
studio-remove-text = Retirer ce texte
studio-bad-language = Ce n'est pas un code de langue, comme de ou pt-BR.
studio-images = Images
studio-add-image = Ajouter une image…
studio-images-help = Elle se place à la fin de la dernière partie où vous avez écrit.
studio-insert-image = La mettre dans le texte
studio-not-an-image = { $file } n'est pas une image PNG, JPEG, GIF, WebP ou SVG.
studio-image-too-large = { $file } dépasse { $limit } Mo.

## Example
studio-example-in-script = L'exemple est fait des lignes qu'insère le script des tables.
studio-day = Jour { $number }
studio-day-time = Date et heure
studio-day-past = Déjà chargé
studio-add-day = Ajouter un jour
studio-remove-day = Retirer le jour
studio-add-row = Ajouter une ligne
studio-remove-row = Retirer la ligne { $number }
studio-rows-repeated = Ce sont les lignes du jour précédent, tant que vous n'en changez aucune.
studio-cell = { $column }, ligne { $number }
studio-cell-empty = texte vide
studio-bad-cell = Une cellule de l'exemple ne peut pas contenir le signe |.

## Rules
studio-rules-in-words = Les règles en toutes lettres
studio-switches = Vérifications
studio-dialects = Dialectes proposés
studio-design-help = La clé, le type d'historique de chaque colonne et les dates viennent de la solution. Pour les changer, modifiez-la, ou corrigez la conception qui en a été déduite.
studio-to-design = Voir la conception
studio-rule-reruns = Une seconde exécution le même jour ne doit rien changer
studio-rule-atomic = Une connexion perdue ne doit pas laisser un chargement à moitié fait
studio-rule-ordered = L'ordre des lignes compte
studio-rule-absences = Une clé peut manquer dans un extrait
studio-rule-duplicates = Une clé peut arriver deux fois dans un chargement
studio-rule-twice-a-day = Le chargement peut s'exécuter deux fois par jour, avec d'autres valeurs
studio-rule-late = Un changement peut arriver après de plus récents
studio-rule-case-sensitive = La casse compte
studio-rule-fractions = Les heures peuvent avoir des fractions de seconde
studio-rule-long-text = Un texte peut remplir sa colonne
studio-rule-padded-text = Un texte peut commencer ou finir par une espace
studio-rule-large-numbers = Les nombres peuvent remplir leur type
studio-rule-far-dates = Les dates peuvent aller de 1753 à 9999
studio-rule-unordered-keys = Les clés de substitution ne croissent pas forcément avec le temps

## Files
studio-starter = Point de départ
studio-file = Fichier
studio-file-of = { $what } : fichier
studio-file-text = Texte du fichier
studio-file-path = Chemin d'un autre fichier
studio-add-file = Ajouter le fichier
studio-remove-file = Retirer le fichier
studio-bad-path = Donnez un chemin dans le dossier, avec son extension. Les images s'ajoutent avec le texte.

## Verify
studio-verify = Valider l'exercice
studio-verify-again = Valider à nouveau
studio-verified-earlier = L'exercice a changé depuis. Ce résultat porte sur le précédent.
studio-sound = L'exercice est valide.
studio-problems =
    { $count ->
        [one] Un problème.
       *[other] { $count } problèmes.
    }
studio-caught = Mutants repérés : { $caught } sur { $total }. Un mutant est votre solution avec un petit changement.
studio-survivors = Mutants qui réussissent
studio-survivors-help = Soit l'exercice laisse passer cette erreur et il lui faut une autre règle, soit la solution modifiée est juste elle aussi.
studio-reason = Pourquoi il est juste aussi
studio-reason-missing = Dites pourquoi, en quelques mots.
studio-mark = Marquer comme juste aussi
studio-marked = Juste aussi : { $reason }
studio-unmark = Retirer la marque
studio-unmark-needless = Retirer les marques devenues inutiles
