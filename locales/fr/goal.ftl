## The goal beside a learner's tables

goal = Objectif
goal-on = Objectif au { $date }
goal-met = Vous obtenez la même chose sur cet exemple. « Vérifier » essaie aussi d’autres données.
goal-differs = Les marques montrent ce qui diffère chez vous pour l’instant.
goal-strayed = Il y avait déjà un écart après le chargement d’un jour précédent. Revenez au début pour essayer votre SQL sur chaque jour.
goal-free = Toute valeur convient dans : { $columns }.
goal-columns = Colonnes de votre résultat : { $found }. De l’objectif : { $expected }.
goal-order = Vous avez ces lignes, mais dans un autre ordre.

## An exercise's report

report-title = Rapport : { $title }
report-now = Sur vos tables
report-before = Avant votre SQL
report-after = Après votre SQL
report-unchanged = Identique avant et après votre SQL
report-right = Avec une bonne réponse
report-yours = Avec votre réponse

## The report of "Compare the types"

revenue-title = Chiffre d’affaires par ville
revenue-city = ville
revenue-by = par { $column }
revenue-true = ventes réelles
