# The page. The engine's own sentences are under locales/.

## Around every view
views = Sections
course = Cours
compare = Comparer les types
sandbox = Bac à sable
review = Vérifier un chargement
audit = Auditer une dimension
studio = Créer un exercice
to-review = Vérification
to-audit = Audit
language = Langue
theme = Basculer entre clair et sombre
loading = Chargement…
retry = Réessayer
offline = Vous êtes hors ligne. Les leçons sont disponibles en : { $languages }. Dans une autre langue, seuls les boutons et les messages sont traduits jusqu’au retour de la connexion.
offline-no-copy = Vous êtes hors ligne, et ce navigateur n’a pas encore de copie du cours. Les autres leçons et les autres langues demandent une connexion.
not-found = Il n’y a pas de leçon à l’adresse { $path }.
unreachable = Impossible de charger { $path }. La connexion est-elle coupée ?
refused-by-host = Impossible de charger { $path } : son serveur répond, mais n’autorise pas cette page à le lire. Vérifiez l’adresse, et que le serveur envoie l’en-tête CORS Access-Control-Allow-Origin: *.
refused-by-page = Impossible de charger { $path } : la Content-Security-Policy de cette page l’interdit.
not-a-lesson = { $path } n’est pas une leçon.
engine-unreachable = Impossible de charger le moteur SQL. La connexion est-elle coupée ? Votre brouillon est intact : réessayez.
engine-blocked = La politique de sécurité de cette page empêche le moteur SQL de démarrer.
engine-crashed = Le moteur SQL a manqué de mémoire ou a échoué, et il a été redémarré. Votre brouillon et les tables n’ont pas changé.
engine-panicked = Le moteur SQL a échoué, et il a été redémarré. L’erreur vient de nous, pas de vous. Votre brouillon et les tables n’ont pas changé. ({ $detail })
engine-stopped = Exécution arrêtée. Votre brouillon et les tables n’ont pas changé.
rows-gone = Ces lignes ne sont plus disponibles. Relancez le script.
file-unreadable = Un fichier n’a pas pu être lu. Il a peut-être été modifié ou déplacé depuis que vous l’avez choisi : choisissez-le de nouveau.
dialect-unknown = « { $name } » n’est pas un dialecte du playground. Les dialectes disponibles sont : { $known }.
copy = Copier
copied = Copié.
copy-denied = Cette page n’a pas accès au presse-papiers. Sélectionnez le texte et copiez-le.

## Storage
storage-blocked = Les brouillons et la progression ne sont pas enregistrés ici, car cette page n’a pas accès au stockage du navigateur.
storage-full = Le stockage du navigateur est plein : votre travail récent n’est pas enregistré. Exportez-le pour le conserver.
tables-unsaved = Le stockage du navigateur est plein ou bloqué : les dernières tables du bac à sable disparaîtront à la fermeture de cette page. Exportez-les pour les conserver.
tables-gone = Ces tables ne sont plus dans le stockage du navigateur. Cherchez-en d’autres sous « Tables précédentes », ou supprimez les tables pour repartir de zéro.
storage-unreadable = Impossible d’ouvrir le contenu enregistré sous { $key }, et ses modifications ne sont pas enregistrées. { $why }
stored-damaged = Ce contenu est endommagé, ou n’a pas été écrit par le playground. Il a été laissé tel quel.
stored-newer = Ce contenu a été écrit par une version plus récente du playground. Il a été laissé tel quel.
link-unreadable = Impossible d’ouvrir la réponse contenue dans ce lien. { $why }
kept-here = Vos brouillons et votre progression restent dans ce navigateur, et rien n’est envoyé d’ici. Pour les transférer ou les rendre à un enseignant, exportez-les dans un fichier.
hand-in = Rendre mon travail
learner-name = Votre nom (pour le rendu)
export-text = Aucun fichier n’a été enregistré ?
export-text-help = Voici le texte du fichier. Copiez-le dans un fichier dont le nom se termine par .json, et rendez celui-ci.
export = Exporter mon travail
import = Importer un fichier
imported = Votre travail a été importé.
import-of = Le fichier porte le nom « { $name } ». Le vôtre n’a pas changé.
import-refused = Impossible d’importer { $file }. { $why }
import-conflicts = Votre progression a été importée. { $count ->
        [one] { $count } brouillon du fichier diffère de celui de ce navigateur, qui a été conservé.
       *[other] { $count } brouillons du fichier diffèrent de ceux de ce navigateur, qui ont été conservés.
    }
import-replace = Prendre les brouillons du fichier
import-other-tables = Les tables du bac à sable du fichier diffèrent de celles de ce navigateur, qui ont été conservées. Celles du fichier sont dans le bac à sable, sous « Tables précédentes ».
import-replace-tables = Prendre les tables du fichier
import-unsaved = L’import est incomplet : le stockage du navigateur est plein ou bloqué, et une partie disparaîtra à la fermeture de cette page. Gardez le fichier.
import-unreadable = Ces parties du fichier sont endommagées ou viennent d’une version plus récente, et ont été ignorées : { $keys }.
lms-absent = Cette page n’est pas connectée à votre plateforme de cours : rien de ce que vous réussissez ici n’est enregistré. Ouvrez l’activité depuis la plateforme, et travaillez dans cette fenêtre-là.
lms-closed = Cette page n’est plus connectée à votre plateforme de cours. Vos réussites sont gardées dans ce navigateur, et seront enregistrées quand vous rouvrirez l’activité depuis la plateforme.
lms-retrying = Votre plateforme de cours n’a pas encore enregistré votre dernière réussite. Cette page continue d’essayer : laissez-la ouverte si possible.
lms-newer = Votre plateforme de cours contient un suivi que ce paquet ne sait pas lire, peut-être d’une version plus récente. Il est laissé tel quel : rien de ce que vous réussissez ici n’est enregistré. Prévenez votre enseignant.

## The course map
headline = Apprenez les dimensions à évolution lente (SCD) en les cassant
pitch = Écrivez du vrai SQL d’entrepôt ou un snapshot dbt, et regardez son effet sur l’historique. Chaque réponse est testée sur des centaines d’historiques cachés. Si certains la mettent en échec, vous voyez le plus petit d’entre eux.
home-review = Collez vos tables et votre chargement. Nous déduisons ce qu’il doit faire et montrons chacun de ses défauts, avec un script qui le prouve.
home-audit = Déposez une dimension en CSV et voyez ses chevauchements, ses trous et ses lignes courantes en double. Rien ne quitte votre navigateur.
home-studio = Pour les enseignants : vos tables et une solution deviennent un exercice à partager par lien, en site ou en paquet SCORM.
class = Noter une classe
home-class = Déposez les fichiers de vos élèves, et obtenez un carnet de notes et leurs erreurs les plus fréquentes.
start = Commencer le cours
continue-with = Continuer : { $title }
chapter-standing = Leçons réussies : { $solved } sur { $total }
about-minutes = environ { $minutes } min
about-hours = environ { $hours } h
about-hours-minutes = environ { $hours } h { $minutes }
legend-tag = Seulement pour ce dialecte ou cet outil
progress = Progression
standing = { $alone ->
        [one] { $alone } exercice sur { $total } résolu
       *[other] { $alone } exercices sur { $total } résolus
    } par vous-même, { $helped } après avoir vu la solution
exercises = Exercices
quiz = Quiz
changed-since-pass = Cet exercice a changé depuis que vous l’avez réussi. Vérifiez de nouveau votre réponse.
solved-alone = Résolu par vous-même
solved-helped = Résolu après avoir vu la solution
unsolved = Pas encore résolu

## A lesson
task = Énoncé
hint = Indice { $number }
block-run = Exécuter ce SQL
block-running = Exécution…
block-close = Fermer le résultat
show-solution = Voir la solution
use-solution = La mettre dans l’éditeur
discussion = Discussion
previous = Précédent
next = Suivant
next-lesson = Leçon suivante : { $title }
to-map = Revenir au plan du cours
question = Question { $number }
choice-right = Bonne réponse.
choice-wrong = Ce n’est pas celle-ci.
quiz-score = Bonnes réponses : { $right } sur { $total }.
quiz-wrong = Questions à revoir : { $numbers }.
quiz-unanswered = Questions sans réponse : { $numbers }.

## The workbench
editor = Éditeur SQL
run = Exécuter
run-keys = Ctrl+Entrée, ou Cmd+Entrée
check = Vérifier
stop = Arrêter
reset = Réinitialiser
dialect = Dialecte
dialect-not-offered = { $wanted } n’est pas proposé ici : le code est exécuté en { $used }.
other-drafts = Vous avez aussi un brouillon en :
working = En cours
starting = Démarrage du moteur SQL…
fetching-engine = Téléchargement du moteur SQL complet, nécessaire ici. Il pèse quelques mégaoctets, et n’est téléchargé qu’une fois.
shared = Cette réponse vient d’un lien. Votre brouillon est intact, et ce que vous tapez ici est gardé sous « Brouillons précédents ».
shared-sandbox = Ce code vient d’un lien, et s’exécute sur une copie de vos tables. Votre brouillon et vos tables sont intacts.
shared-keep = En faire mon brouillon
shared-leave = Revenir à mon brouillon
replaced = Votre brouillon a été remplacé.
bring-back = Le rétablir
earlier-drafts = Brouillons précédents
no-earlier-drafts = Il n’y a pas d’autre brouillon à récupérer. Un texte réinitialisé, écrasé ou modifié dans un autre onglet est gardé ici.
restore-draft = Rétablir ce brouillon
earlier-elsewhere = Votre brouillon pour un exercice du même nom dans { $course }
earlier-in-link = Votre brouillon pour un exercice du même nom, reçu par un lien
cause-reset = avant la réinitialisation
cause-solution = avant l’insertion de la solution
cause-replaced = avant son remplacement par un autre brouillon
cause-file-removed = avant le retrait d’un fichier
cause-typed-over = avant son effacement ou son écrasement
cause-other-tab = avant une modification dans un autre onglet
cause-typed-aside = tapé à côté de votre brouillon enregistré
files = Fichiers
new-file = Chemin du nouveau fichier
add-file = Ajouter un fichier
remove-file = Retirer le fichier
file-name = Indiquez un chemin qui se termine par .sql, .yml ou .csv, comme models/customers.sql.
command = Commande dbt
dbt-log = Sortie de dbt
dbt-sql = Le SQL lancé par dbt
notices = Messages
steps = Afficher les tables après une instruction
all-steps = Tout le script
error-sql = Erreur
error-unsupported = Non pris en charge ici
error-limit = Limite dépassée
place = ligne { $line }, colonne { $column }
place-in-file = { $file }, ligne { $line }
look-here = Où regarder
check-warning = Avertissement
nothing-changed = Les tables n’ont pas changé.
share = Partager
share-link = Un lien vers cette page avec votre réponse
embed = Intégrer
embed-script = Dans une page qui autorise les scripts
embed-frame = Dans une iframe
embed-compact = La consigne seule, sans la leçon
embed-no-solution = Pas de bouton pour la solution
open-full = Ouvrir dans SCD Playground

## Time
clock = Horloge
plus-hour = +1 heure
plus-day = +1 jour
day = Jour { $day } sur { $days }
next-day = Jour suivant
next-day-help = Garde les tables dans leur état actuel, et apporte les lignes du jour suivant
first-day = Revenir au début
started-again = Ce script construit le pipeline : il s’est donc exécuté sur les tables du départ, à la place du précédent. Appuyez sur « Jour suivant » pour l’essayer.
undo = Annuler
redo = Refaire
undo-help = Annuler et Refaire portent sur les étapes faites dans cet onglet. Celles des autres onglets sont sous « Tables précédentes ».
earlier-tables = Tables précédentes
no-earlier-tables = Les tables n’ont pas encore eu d’autre état.
restore-tables = Rétablir ces tables
change-run = après une exécution
change-link = la copie utilisée par un lien
change-clock = après l’avance de l’horloge
change-file = après le chargement d’un fichier
change-restored = rétablies
change-imported = import
empty = Supprimer les tables
to-example = Revenir à l’exemple

## The verdict
verdict-pass = Réussi.
verdict-fail = Pas encore.
verdict-error = Votre réponse n’a pas pu être exécutée.
verdict-unsupported = Le playground ne peut pas juger cette réponse.
verdict-outdated = Vous avez modifié votre réponse depuis cette vérification. Vérifiez de nouveau pour juger la nouvelle.
rules = Règles respectées : { $holding } sur { $total }
rule-holds = Respectée
rule-breaks = Non respectée
rule-untried = Pas encore essayée
rules-untried = pas encore essayées : { $count }
rules-untried-help = ○ Pas encore essayées : ces règles ne pourront être jugées qu’une fois l’erreur ci-dessus corrigée.
counterexample = Le plus petit historique qui la met en échec
step-through = Le suivre pas à pas
moments = Les étapes de cet historique
replay-fails = L’erreur survient à l’étape { $step }.
replay-mended = Votre réponse traite maintenant bien cet historique. Appuyez sur Vérifier pour l’essayer sur tous les autres.
replay-sql = Ce que la vérification exécute après votre réponse
replay-help = Ci-dessous, les tables à l’étape { $step }. Modifiez votre réponse et appuyez sur Exécuter pour l’essayer sur ce même historique.

## Tables
result = Résultat
no-tables = Il n’y a pas encore de table.
rows = { $count ->
        [one] { $count } ligne
       *[other] { $count } lignes
    }
download = Télécharger le CSV
earlier-rows = Lignes précédentes
later-rows = Lignes suivantes
kind-view = vue
kind-stream = stream : lignes en attente
kind-started-task = tâche : active
kind-suspended-task = tâche : suspendue
mark = Changement
mark-inserted = Insérée
mark-changed = Modifiée
mark-deleted = Supprimée
mark-missing = Absente de votre résultat
mark-extra = En trop
mark-differs = Différente
count-inserted = insérées : { $count }
count-changed = modifiées : { $count }
count-deleted = supprimées : { $count }
count-missing = absentes de votre résultat : { $count }
count-extra = en trop : { $count }
count-differs = différentes : { $count }
timeline = Chronologie des versions
as-of = État au { $date }
flaw-gap = Trou
flaw-overlap = Chevauchement :
flaw-two-current = Deux versions courantes :
flaw-backward = Finit avant de commencer :
audit-table = Auditer
hidden-lanes =
    { $faulty ->
        [0] Clés non dessinées : { $count }, toutes sans défaut.
       *[other] Clés non dessinées : { $count }. Avec un défaut : { $faulty }.
    }
flaw-repeated = Répétée :
flaw-flag = Indicateur erroné :
