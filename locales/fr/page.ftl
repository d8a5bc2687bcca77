# What the engine says of the page's controls, and of a panic in the npm package.

clock-set-back = L'horloge n'est pas postérieure à la dernière exécution sur ces tables, le { $time }. Un chargement peut maintenant donner des versions qui finissent avant de commencer, ou perdre un changement.
day-not-loaded = Aucun chargement n’a traité les lignes du { $date }. Exécutez le vôtre chaque jour, avant de passer au suivant.
task-not-run = La tâche { $name } est suspendue : elle ne s’est donc pas exécutée.
moment-start = Les tables au départ
moment-arrival = Les lignes du { $date } arrivent
moment-run = Votre réponse s’exécute
moment-rerun = Elle s’exécute de nouveau le même jour
moment-wait = Deux heures plus tard
moment-lost = Si la connexion est perdue après l’instruction de la ligne { $line }
moment-observation = La vérification essaie ce que vous avez construit
panicked = Le playground a échoué. L’erreur vient de nous, pas de vous, et vos tables n’ont pas changé. ({ $detail })
