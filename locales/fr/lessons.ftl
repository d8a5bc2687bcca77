# What an author is told about lesson files, by the reader and by `scd verify`.

lesson-toml = { $detail }
lesson-format = Ce fichier est au format { $found }, et cette version connaît le format { $known }.
lesson-unplaced = Aucun dossier ne contient d’exercice nommé { $id }, ou bien il figure deux fois dans la liste.
lesson-id = Le nom du dossier, « { $id } », est l’identifiant de l’exercice. N’utilisez que des lettres, des chiffres, des traits d’union et des tirets bas.
lesson-quiz = Un quiz doit avoir des questions, chacune avec une seule bonne réponse et au moins une mauvaise, et les mêmes dans toutes les langues.
lesson-broken = La leçon elle-même a un défaut, et rien ne peut donc être vérifié : { $detail }
lesson-missing = Cet élément manque.
lesson-orphan = Rien ne lit ce fichier. Vérifiez son nom, et que l’exercice propose bien son dialecte.
lesson-title = Le texte doit commencer par son titre, sous la forme « # Titre ».
lesson-task = Le texte doit contenir un énoncé, après une ligne « <!-- task --> ».
lesson-marker = « { $name } » n’est pas une partie de leçon. Les parties sont task, hint et discussion, ainsi que question, right et wrong dans un quiz.
lesson-name = « { $name } » doit être un nom simple : lettres, chiffres et tirets bas.
lesson-time = « { $text } » n’est ni une date ni un horodatage. Écrivez 2026-03-15 ou 2026-03-15 09:00:00.
lesson-cell = « { $text } » n’est pas une valeur valide pour la colonne { $column }.
lesson-row = Cette ligne a { $found ->
        [one] { $found } cellule
       *[other] { $found } cellules
    }, et sa table en attend { $expected }.
lesson-table = Aucune entrée de [[tables]] ne s’appelle { $name }.
lesson-source-column = La source n’a pas de colonne nommée { $name }.
lesson-source-key = La source doit avoir une clé d’une ou plusieurs colonnes int, text ou date avec key = true, et au moins une colonne descriptive.
lesson-source-stamp = Les changements, les journaux et les doublons demandent une colonne stamp de type date ou timestamp. Une colonne deleted doit être de type boolean, ou de type text avec I, U et D.
lesson-source-holds = Les changements en retard et une colonne deleted demandent holds = "changes" ou "log". Une source live est un extrait sans doublons. Seule une source live peut être bulk.
lesson-column = La colonne { $name } doit avoir soit scd, soit role, mais pas les deux.
lesson-dimension = La dimension est incomplète. Le type 2 ou 6 demande valid-from, un current-flag ou un version-number ; chaque type 3, une colonne previous ; chaque type 6, une colonne current ; et les clés absentes, une colonne qui montre ce qu'elles deviennent.
lesson-days = Les jours doivent avoir des dates distinctes et se suivre dans l’ordre, les jours passés en premier, avec au moins un jour qui n’est pas passé.
lesson-kind = Cette valeur de kind ne s’accorde pas avec le reste. Un chargement demande une table source ; les autres genres ont exactement un jour qui n’est pas passé ; et expect = "model" demande une dimension, ainsi qu’un chargement ou un changement.
lesson-fractions = "fractions" ne s’accorde pas avec des fins incluses en horodatages, où une version finit une seconde entière avant la suivante. Utilisez des intervalles semi-ouverts.
lesson-stated-key = Une clé déclarée (stated) doit figurer dans les lignes du dernier jour passé.

verify-solution = La solution ne passe pas en { $dialect } : { $why }
verify-starter = Le code de départ passe en { $dialect } : il n’y a donc rien à résoudre.
verify-starter-unsupported = Le code de départ ne peut pas être exécuté en { $dialect } : { $why }
verify-wrong = Diagnostic attendu : { $expected }. Diagnostic obtenu : { $found }. { $why }
verify-block = Un bloc SQL de la leçon échoue : { $why } S’il n’est pas fait pour être exécuté, marquez-le « sql fragment ».
verify-survivor = Ce mutant de la solution passe : { $mutant }. Corrigez l’exercice, ou inscrivez le mutant sous [equivalent] en donnant la raison.
verify-not-equivalent = Ceci est déclaré équivalent, mais n’est pas un mutant survivant : { $mutant }
lesson-language = Un texte porte le nom de sa langue, comme de.md ou pt-BR.md, et il y en a un seul par langue.
