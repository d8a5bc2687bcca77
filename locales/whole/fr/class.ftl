# Le carnet de notes d’une classe. Une remarque sur un fichier suit le nom de celui-ci.

class-worded = { $text }
class-empty-folder = Il est vide.
class-hidden = Non noté : il est caché, ou a été laissé par un système.
class-other-kind = Non noté : seuls les exports (.json), les fichiers .sql et .txt, les projets dbt et les zips sont lus.
class-not-an-answer = Non noté : ce n’est ni une réponse ni une partie d’une réponse.
class-not-utf8 = Non noté : ce n’est pas du texte UTF-8. Enregistrez-le de nouveau avec l’encodage UTF-8.
class-not-an-export = Non noté : il est endommagé, ou ne vient pas de « Exporter mon travail ».
class-newer-export = Non noté : il a été écrit par une version plus récente du playground.
class-too-large = Non noté : il fait plus de { $megabytes } Mo.
class-too-many-entries = Non noté : il a plus de { $most } entrées.
class-zip-too-deep = Non noté : il se trouve dans deux autres zips. Décompressez-le d’abord.
class-no-exercise-named = Non noté : son nom ne dit pas à quel exercice il répond. Donnez-lui le nom d’un exercice, comme dans APPRENANT/EXERCICE.sql.
class-not-in-project = Non noté : une réponse à { $exercise } est un projet dbt, avec des dossiers tels que APPRENANT/{ $exercise }/snapshots.
class-damaged-draft = Non noté : son entrée { $key } est illisible.
class-other-edition = Non noté : son travail sur { $exercise } a été écrit pour d’autres tables, colonnes ou réponses de quiz, et concerne peut-être une autre leçon qui a le même identifiant. Pour le noter quand même, notez toutes les éditions (--any-edition).
class-regraded = Son travail sur { $exercise } a été écrit pour une autre édition, avec d’autres règles, d’autres types ou une autre solution. Il a été noté sur celle que vous avez donnée.
class-passed-other-edition = Il indique une réussite sur une autre édition de { $exercise }, mais ne réussit pas celle que vous avez donnée. Pour compter cette réussite, notez-le sur l’édition qu’avait l’élève.
class-other-lesson = Non noté : son travail sur { $exercise } concerne une autre leçon qui a le même identifiant.
class-unknown-exercises = Non noté : il contient du travail sur { $exercises }, que les leçons données n’ont pas.
class-not-set = Non noté, car non demandé : son travail sur { $exercises }.
class-solved-without-answer = Il dit avoir résolu { $exercises }, mais ne contient aucune réponse à noter.
class-files-joined = Compté comme un autre travail de { $name }, avec { $other }. La meilleure réponse compte.
class-namesakes = Il a sa propre ligne, car il peut venir d’un homonyme de { $name }. Sinon, retirez le fichier le plus ancien.
class-other-name = Il a été rendu par { $name }, et le nom qu’il contient est { $typed }.

class-not-attempted = Cet export ne contient aucune tentative pour cet exercice.
class-our-failure = Le playground a échoué sur cette réponse. La faute est la nôtre.
class-other-answer-ungraded = Une autre de ses réponses n’a pas pu être notée, et vaut peut-être plus.
class-quiz-score = Bonnes réponses : { $right } sur { $total }.
class-wrong-question = La question { $number } a une mauvaise réponse, ou n’en a pas.

class-heading-learner = apprenant
class-heading-total = total
class-to-look-at = { $count } à examiner
class-legend = - non tenté   * a vu la solution   ? n’a pas pu être noté, et n’est pas un zéro
class-column = réussites : { $passed }, tentatives : { $attempted }
class-heading-mistakes = Les erreurs les plus fréquentes
class-mistake = { $exercise }, { $kind } : { $count ->
    [one] 1 apprenant, { $example }
   *[other] { $count } apprenants, dont { $example }
}
class-long-example = La réponse a { $count } lignes. --format json et la page de la classe la montrent.
class-more-mistakes = Erreurs plus rares : { $count }. --format json les donne toutes.
class-heading-look-at = À examiner
class-heading-notes = Remarques sur les fichiers
