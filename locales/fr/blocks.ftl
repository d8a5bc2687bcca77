block-no-tables = Exécuté en { $dialect }, sur une base vide.
block-other-dialect = Ce bloc est écrit pour { $dialect }, et a donc été exécuté dans ce dialecte.
block-follows-solution = Ce bloc a besoin de ce que demande l’énoncé, et a donc été exécuté après la solution.
block-left-open = Il a laissé une transaction ouverte : ses modifications ont été annulées à la fermeture de la connexion.
block-dropped = Supprimé : { $names }.
block-on-copy = Exécuté sur une copie. Vos propres tables n’ont pas changé.
block-no-change = Aucune table n’a changé.
