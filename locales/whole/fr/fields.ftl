## What a user's own DDL keeps a review from trying.

fields-narrower = { $copy } accepte moins de valeurs que { $column }. Seules des valeurs qui tiennent dans les deux ont été essayées.
fields-not-null = { $copy } est NOT NULL, mais pas { $column }. Aucun NULL n'y a été essayé.
fields-held = { $column } n'a jamais changé : nous ne savons pas inventer de valeurs pour cette colonne { $kind }.
fields-no-duplicates = Aucun doublon n'a été essayé : une clé ou un UNIQUE de { $table } les refuse.
fields-exact-duplicates = Les doublons étaient des copies exactes : aucune colonne de { $table } ne dit laquelle de deux lignes est la plus récente.
fields-no-late-rows = Aucune ligne en retard n'a été essayée : aucune colonne de { $table } ne dit quand une ligne a changé.
fields-no-value = Nous n'avons trouvé aucune valeur que { $column } accepte. Donnez-lui-en une sous `fixed` dans la conception.
fields-no-row = Nous n'avons trouvé aucune ligne que les contraintes de { $table } acceptent. Donnez des valeurs à leurs colonnes sous `fixed` dans la conception.
