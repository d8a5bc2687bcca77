# What an author is told about a lesson's languages, its images and its hidden solution.

verify-no-solution = Cette copie a été publiée sans sa solution. Vérifiez le dossier d’origine.
discussion-left-out = La discussion de { $ids } est omise, car elle contient du code, une image ou des mots de la solution.
image-missing = Le dossier de la leçon ne contient pas l’image { $name }.
image-remote = { $name } n’est pas affichée, car une leçon ne télécharge rien. Placez l’image dans le dossier de la leçon.
image-outside = { $name } est hors du dossier de la leçon. Placez l’image dans ce dossier, et donnez son chemin à partir de là.
image-kind = « { $name } » n’est pas le nom d’un fichier PNG, JPEG, GIF, WebP ou SVG.
image-damaged = { $name } n’est pas une image qu’un navigateur sait afficher. Exportez-la de nouveau. Un SVG doit avoir son attribut xmlns.
image-too-large = { $name } dépasse { $limit } Mo. Réduisez-la.
image-no-room = Avec { $name }, les images de ce texte dépassent { $limit } Mo. Réduisez-les, ou affichez-en moins.
section-dialect = « { $name } » n'est pas un dialecte. Après « in », écrivez all, ou des noms parmi { $choices }.
section-no-dialect = Nommez les dialectes de cette section, comme dans « <!-- in tsql mysql --> », ou écrivez « <!-- in all --> ».
section-in-quiz = Un quiz n'a pas de dialecte, donc pas de section par dialecte. Nommez le dialecte dans le texte.
section-in-block = Une section ne peut pas commencer dans un bloc de code. Fermez le bloc, et écrivez-en un par dialecte.
verify-in-dialect = { $problem } ({ $dialect })
verify-block-runs = Ce bloc est marqué « sql fails », mais il s'exécute sans erreur.
comment-unused = Ni le code de départ, ni la solution, ni les fichiers fournis n'ont ce commentaire : { $comment }
comment-unsafe = Une traduction de ce commentaire modifierait le code. Retirez les délimiteurs en dollars et les balises Jinja.
comment-untranslated = Ce commentaire n'a pas de traduction pour « { $language } » : { $comment }
