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
