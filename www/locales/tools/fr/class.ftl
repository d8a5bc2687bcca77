## Files

class-pitch = Déposez ici les fichiers de vos élèves : ceux d’« Exporter mon travail », un dossier qui les contient, ou le zip de votre LMS. Chaque réponse est vérifiée de nouveau.
class-choose = Choisir les fichiers des élèves
class-choose-folder = Choisir leur dossier
class-sample = Essayer une classe d’exemple
class-is-sample = Ces élèves sont fictifs. Ils disparaissent dès que vous ajoutez vos fichiers.
class-private = Rien ne quitte ce navigateur, et vos propres brouillons et votre progression ne sont pas modifiés. Les fichiers et les notes ne sont pas conservés si vous fermez ou rechargez cet onglet : téléchargez le CSV.
class-no-files = Aucun fichier n’a été trouvé dans ce que vous avez fourni.
class-too-many = Cela fait plus de { $most } fichiers à la fois : aucun n’a été ajouté. Est-ce le bon dossier ?
class-too-large = Il dépasse { $most } Mo et n’a pas été lu. Si c’est un zip, décompressez-le et choisissez le dossier.
class-files = Fichiers : { $count }
class-remove = Retirer
class-remove-named = Retirer { $name }
class-remove-all = Retirer tous les fichiers
class-not-graded = Non notés, mais pouvant contenir du travail : { $count }
class-other-notes = Fichiers ignorés et autres remarques : { $count }

## Lessons

class-lessons-site = Leçons : celles de ce site. Utiliser les vôtres…
class-lessons-own = Vos propres leçons : { $count }
class-lessons-help = Si la classe a travaillé sur des exercices absents de ce site, ouvrez-les ici : le dossier, le site, le zip SCORM ou le lien que vous avez distribué. Vous pouvez en ajouter plusieurs.
class-from-studio = Utiliser les exercices de mon studio
class-with-site = Noter aussi les leçons de ce site
class-set-all = Exercices : tous. Choisir…
class-set-attempted = Exercices : tous ceux que quelqu’un a commencés. Choisir…
class-set-chosen = Exercices choisis : { $count }
class-set-help = Cochez ceux que vous avez donnés, pour que l’entraînement sur les autres ne compte pas dans le total.
class-any-edition = Noter aussi le travail écrit pour d’autres tables sous le même identifiant
class-dialect = Dialecte des fichiers SQL
class-any-dialect = Celui qui donne la meilleure note

## Progress

class-opening = Ouverture des fichiers…
class-grading = Vérification des réponses…
class-stopped = Arrêté. Le carnet de notes est incomplet.
class-go-on = Reprendre
class-awaits-lessons = Rien n’est encore noté : ces réponses portent sur des exercices que cette page n’a pas. Ouvrez vos leçons ci-dessus.
class-done = Terminé. Élèves : { $count }.
class-hide-names = Masquer les noms et les notes, pour montrer les erreurs en classe
class-names-hidden = Un exemple s’affiche tel qu’il a été écrit, y compris un éventuel nom dans ses commentaires.

## The gradebook

class-gradebook = Carnet de notes
class-gradebook-help = Chaque exercice vaut 1. Un en-tête trie, et une case ouvre la réponse. Les flèches du clavier passent d’une case à l’autre.
class-learner = Élève
class-total = Total
class-out-of = sur { $count }
class-tally = réussi : { $passed } sur { $attempted }
class-to-look-at = à examiner : { $count }
class-not-attempted = non commencé
class-waiting = pas encore vérifié
class-pass = réussi
class-fail = non réussi
class-error = ne s’exécute pas
class-limit = limite atteinte
class-unsupported = non pris en charge
class-ungraded = non noté
class-saw-solution = a vu la solution
class-may-be-more = une autre réponse à examiner

## An answer

class-close = Fermer
class-exported-at = Exporté le { $time }, selon l’horloge de l’élève.
class-earlier-pass = conservée depuis sa réussite
class-other-answer = Une autre réponse, qui ne compte pas ({ $dialect })

## Mistakes

class-mistakes = Les erreurs les plus fréquentes
class-no-mistakes = Aucune pour l’instant.
class-all-mistakes = Toutes les afficher
class-example = Voir un exemple
class-learners = { $count ->
    [one] { $count } élève
   *[other] { $count } élèves
}
