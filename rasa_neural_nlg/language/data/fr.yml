and: "et"
or: "ou"
with: "avec"
prepositions: >-
  après au aux avant avec chez dans de depuis des du dès en entre jusqu'au jusqu'à par pour proche près sans
  sous sur vers via à
genitives: de du des d'
determiners: aucun aucune ce ces cet cette la le les nos notre sa ses son ta tes ton un une vos votre
copulas: est n'est sont était
pronouns: elle elles il ils je nous on tu voici vous
back_references: elle elles il ils
clause_openers: car donc lorsque mais parce quand qui si
negations: aucun aucune jamais ni non pas rien sans
abbreviations: av bd env etc ex max min mlle mme num prof réf tél
numbers: cent cinq deux dix douze huit mille neuf onze quatre sept six trente trois vingt zéro
joints: car et mais ou tandis
light: au aussi avec c'est dans de des du en est il je la le les nous pour sont tu un une vous à
openers: >-
  bien bonjour comment j'ai merci où parfait quand que quel quelle super très voici voilà votre
articles: la le les un une
elided: de jusque la le lorsque puisque que
letters: àâçéèêëîïôùûüœ
related: ca ht oc
yes_no: [oui, non]
more: ["{rest} autre", "{rest} autres"]
open_ends: [ou plus, ou moins, ou plus tard, ou plus tôt]
first_day: [1er]
currencies: euro euros
greetings: [bonjour, bonsoir, salut, au revoir]
thanks: [merci]
courtesies: [bienvenue]
name_slots: nom prénom prenom
common: >-
  a aujourd'hui avez avons choisi commande encore être été j'ai ma mes mon ne ont peut plus pouvez que reste
  sera suis tout trouvé très voulez y êtes
labels: chambre chapitre jour ligne niveau numéro quai salle semaine taille étape
