# Comparing the types.

compare-pitch = Modifiez les clients, puis chargez-les. Le même changement entre dans cinq dimensions, une par type. Chargez quelques changements pour voir ce que chacune oublie.
compare-orders = Après chaque chargement, chaque client passe une commande de 100. Le rapport de chaque type additionne ces commandes par ville, et un chiffre est marqué s’il ne correspond pas à ce qui y a vraiment été vendu.
compare-names = Un nouveau nom ne crée pas de version, même dans les types 2 et 6. Le type se choisit colonne par colonne. Ici, aucun rapport ne regroupe par nom : un nouveau nom passe donc pour une correction et écrase l’ancien (type 1). Seul le type 0 garde le premier.
source-table = La source : customers
load = Charger
load-date = Date du chargement
loaded-so-far = Déjà chargé : { $dates }.
add-customer = Ajouter un client
start-over = Recommencer
type-0-title = Type 0 : garder la première valeur
type-0-report = Après un déménagement, les nouvelles commandes comptent toujours pour la première ville.
type-0-loss = Ne sait pas dire : où Marc vit-il aujourd’hui ?
type-1-title = Type 1 : écraser
type-1-report = Après un déménagement, les anciennes commandes suivent le client dans sa nouvelle ville : les chiffres du passé changent.
type-1-loss = Ne sait pas dire : où Marc vivait-il quand il a commandé l’an dernier ?
type-2-title = Type 2 : ajouter une version
type-2-report = Chaque commande retrouve la version valide à sa date : tous les chiffres restent justes.
type-2-loss = Ne sait pas dire sans une seconde jointure : comment les ventes de l’an dernier se répartissent-elles selon les villes d’aujourd’hui ?
type-3-title = Type 3 : garder la valeur précédente
type-3-report = Après un déménagement, les commandes d’un client comptent toutes pour la nouvelle ville, ou toutes pour la précédente. Sans ville précédente, un client compte là où il vit.
type-3-loss = Ne sait pas dire : où Marc vivait-il avant ses deux derniers déménagements ?
type-6-title = Type 6 : des versions avec les valeurs d’aujourd’hui
type-6-report = Par city, chaque commande compte là où elle a été passée. Par current_city, elle compte là où le client vit aujourd’hui, ce qui répond à une autre question.
type-6-loss = Répond à toutes ces questions, mais réécrit tout l’historique d’un client à chaque changement. Comme tous les types, il ignore ce qui s’est passé entre deux chargements.
