# A head start for cutting examples into clauses. In other languages these classes are learned from
# the examples alone, and "and" comes from CLDR. No word here is ever written unless the author used
# it, but for the first under `and`. The checks on drafts count negations by `negator` too.
#
# Most classes are lists of words. These are regular expressions, one or more:
#   participle, infinitive   the forms of a verb
#   verb_form                any finite verb, where its form gives it away
#   never_verb               a word that ends as verbs do, but is none
#   adverb                   a word that may stand between a subject and its verb
#   closer                   a word that ends a German or Dutch clause, and stays there
#   own_subject              the first words of a clause that is not about the topic: you'll, il_y
#   not_after_and            the start of a word that jars after "and"
en:
  and: and
  but: but yet while whereas
  preposition: >-
    about above across after against along alongside around at before behind below beside between
    beyond by close down during except for from in including inside into near nearby next off on
    opposite outside over past per since through till to toward towards under until up via with within
    without
  genitive: of
  with: with including
  having: features get gets has have includes offers with
  range: between
  determiner: a an the your our its their my his her this these those some any no one each every
  indefinite: a an some any no one
  pronoun: it they he she
  they: they
  plural_verb: are were have
  concessive: although though
  roughly: about around over under
  directing: add added assign assigned attached charged email emailed forwarded moved posted reported sent submitted
  speaker: i we you there here that this
  relative: which that who
  subordinator: if because so when unless although though as since where whether
  negator: >-
    no not never without nor neither non cannot can't don't doesn't didn't isn't aren't wasn't won't
    hasn't haven't couldn't lacks none nothing nobody nowhere unable
  additive: also too additionally
  copula: is are was were am isn't aren't
  verb: >-
    has have had does do did will would can could should may must might doesn't don't didn't won't
    cannot can't hasn't haven't accepts allows arrives begins boasts brings carries charges closes
    comes contains costs covers delivers departs ends expires features fits gets gives goes holds
    includes lacks lands lasts leaves lies looks makes measures meets needs offers opens pays permits
    provides requires runs seats sells serves ships sits sleeps specialises specializes stands starts
    stops supports takes travels uses weighs welcomes works eats stays found recommend suggest
    came went took got began sent bought won ran
  participle: \w{2,}(ing|ed)
  expand:
    {"it's": it is, "it'll": it will, "he's": he is, "he'll": he will, "she's": she is, "she'll": she will,
     "they're": they are, "they'll": they will}
  adverb: (?!assembly|family|supply)\w{3,}ly already always even just now often only still then
  never_verb: \w+(us|ss|is|wards) always besides perhaps sometimes thanks yes
  own_subject: (i|we|you|they|he|she|there|here|that|let)'\w+ please
  from: from
  to: to till until through
  particle: up down out off in on over by
  compound: up_to down_to out_of
  modal: will would can could shall should may might must
  auxiliary: be been being has have had
  infinitive: >-
    add apply arrive ask be become begin book bring buy call cancel change check choose collect come
    confirm copy cost create deliver depart do drop earn eat end enjoy expire fall find finish fly get give go
    have include join keep last learn leave look make meet move need offer open order pay pick play
    reach read receive remain renew rent reserve return rise run save schedule see sell send set ship show
    sign spend start stay take transfer travel try upgrade use visit wait watch
  light_verb: >-
    belongs caters come comes counts depends focuses get gets go goes leads look looking looks put searching
    specialises specializes turns
  before_infinitive: able going have has like likely need needs sure want wants wish
  predicative: >-
    available based due free good ideal located open perfect priced rated ready scheduled situated
    suitable valid worth
  irregular_participle: >-
    bought brought built done driven drawn found given grown held kept known led made paid put read run
    seen sent set shown sold spent taken taught written
de:
  and: und
  but: aber sondern
  preposition: >-
    ab als am an auf aus bei beim bis durch für gegen hinter im in inklusive ins mit nach nahe neben ohne
    per pro seit über um unter vom von vor zu zum zur zwischen
  with: mit inklusive
  range: zwischen
  determiner: >-
    der die das den dem des ein eine einen einem einer eines kein keine keinen keinem ihr ihre ihren
    ihrem ihrer dein deine deinen deinem deiner unser unsere unseren dieser diese dieses
  indefinite: ein eine einen einem einer kein keine keinen
  pronoun: er sie es
  oblique: den dem des einen einem einer ihren ihrem ihrer deinen deinem deiner unseren
  speaker: ich wir du hier
  relative: der die das welcher welche welches
  subordinator: wenn weil dass falls obwohl damit da sodass
  negator: nicht kein keine keinen keinem keiner keines ohne nie niemals nichts
  additive: auch außerdem zudem
  contrastive: aber allerdings jedoch dafür
  own_subject: es_gibt gibt sie_(\w+n|sind) bitte
  from: von vom
  to: bis
  copula: ist sind war waren bin
  verb: >-
    hat haben habe wird werden kann können muss müssen soll darf dürfen gibt kostet liegt bietet
    beginnt dauert fährt kommt findet enthält verfügt befindet beträgt bleibt braucht eignet endet fliegt
    geht gilt läuft landet öffnet schließt startet steht umfasst wiegt wurde wurden
  closer: >-
    ab an auf aus ein mit statt vor zu zurück los frei bereit verfügbar möglich erhältlich
    (ab|an|auf|aus|ein|vor|zu)?ge\w+(t|en) \w+iert (be|ver|er|ent)\w+(t|en) [a-zäöü]\w+(en|ern|eln)
nl:
  and: en
  but: maar
  preposition: >-
    aan achter bij binnen door in inclusief met na naar naast nabij om onder op over per rond sinds
    tegen tot tussen uit van vanaf via vlakbij voor zonder
  with: met inclusief
  range: tussen
  determiner: de het een geen je jouw uw onze ons deze dit
  indefinite: een geen
  pronoun: hij zij ze het
  speaker: ik wij we je jij u er hier
  relative: die dat
  subordinator: als omdat zodat hoewel dus want
  negator: niet geen zonder nooit niets niks niemand nergens
  additive: ook
  contrastive: echter wel
  copula: is zijn was waren ben bent
  verb: >-
    heeft hebben heb hebt wordt worden kan kunt kunnen moet mag zal kost ligt biedt begint duurt
    vertrekt komt staat bedraagt bevat blijft eindigt gaat geldt loopt rijdt sluit weegt werd
  own_subject: er_(is|zijn)
  takes_infinitive: kan kun kunt kunnen mag moet moeten wil wilt zal zullen
  from: van vanaf
  to: tot
  closer: aan af op uit mee plaats terug klaar beschikbaar mogelijk (aan|af|in|op|uit|toe)?ge\w+(t|d|en) (be|ver)\w+(t|d)
fr:
  and: et
  but: mais
  preposition: à après au aux avant avec chez dans depuis dès en entre jusqu'à jusqu'au par pour près proche sans sous sur vers via
  genitive: de du des
  with: avec
  range: entre
  determiner: le la les un une votre vos ton ta tes notre nos son sa ses ce cet cette ces aucun aucune
  indefinite: un une aucun aucune
  pronoun: il elle ils elles
  they: ils elles
  plural_verb: sont ont seront
  speaker: je nous vous tu on voici
  relative: qui
  subordinator: si parce car quand lorsque donc
  negator: pas sans aucun aucune jamais rien ni non
  half_negator: ne n'est n'a n'accepte
  additive: aussi également
  own_subject: il_(y|faut|n'y|vous|te) (c|j)'\w+ veuillez merci
  infinitive: (?!partir)\w+(er|ir|dre)
  participle: \w{3,}ée?s?
  auxiliary: a ont été sera seront
  copula: est sont était n'est
  verb: >-
    a ont peut pouvez sera n'a n'accepte ne se coûte propose dispose offre sert part arrive dure commence
    accepte accueille arrivera aura comprend contient doit inclut ouvre partira pèse permet possède seront
es:
  and: y e
  not_after_and: h?i
  own_subject: >-
    (no_)?(hay|te|le|he|tengo|puedo|puedes|tienes|debes|necesitas|quieres|recibes|\w+rás|\w{2,}[aei]mos)
    (no_)?se_(permite|admite|acepta|requiere|necesita|puede)n?
    (no_)?(hace_falta|es_(necesari[oa]|posible|obligatori[oa]|preciso))
  infinitive: (?!partir)\w+[aei]r(l[oae]s?|te)?
  participle: \w{3,}[ai]d[oa]s?
  auxiliary: ha han sido será serán fue
  adverb: \w+mente aún solo todavía ya
  verb_form: \w{2,}[aeid]rán?
  from: desde
  to: hasta
  but: pero sino
  concessive: aunque
  preposition: a al bajo cerca con desde durante en entre hacia hasta junto para por sin sobre tras vía
  genitive: de del
  with: con
  range: entre
  determiner: el la los las un una unos unas su sus tu tus nuestro nuestra este esta ningún ninguna cualquier
  indefinite: un una unos unas ningún ninguna cualquier
  drops_subject: true
  speaker: yo usted aquí
  relative: que
  subordinator: si porque cuando aunque así
  negator: no sin ningún ninguna ninguno nunca jamás nada nadie ni tampoco
  additive: también además
  copula: es son está están era
  verb: >-
    tiene tienen tengo hay ha he puede puedes no se cuesta ofrece sirve sale llega dura empieza incluye
    admite cuenta queda abre cierra comienza contiene dispone hace llegará pesa será termina viene
it:
  and: e ed
  not_after_and: "[eè]"
  but: ma però
  preposition: a ad al alla alle ai con da dal dalla dalle entro fino fra in nel nella per presso senza su sul sulla tra verso vicino
  genitive: di del della dei delle
  with: con
  range: tra fra
  determiner: il lo la i gli le un uno una questo questa nessun nessuna qualsiasi
  indefinite: un uno una nessun nessuna qualsiasi
  drops_subject: true
  speaker: io noi qui
  relative: che
  subordinator: se perché quando quindi
  negator: non senza nessun nessuna nessuno mai niente nulla né
  additive: anche inoltre
  copula: è sono era
  verb: >-
    ha hanno ho può puoi non si costa offre serve parte arriva dura inizia include accetta dispone apre
    arriverà chiude comprende contiene finisce pesa richiede sarà verrà viene
  own_subject: >-
    (non_)?(c'è|ci|ti|vi|ho|hai|puoi|devi|ricevi|trovi|\w+rai|\w+iamo|bisogna|occorre|si_(può|deve))
    (non_)?è_(necessari[oa]|possibile|previst[oa]|richiest[oa]) non_serve
  infinitive: (?!partire)\w+[aei]re
  participle: \w{3,}[aiu]t[oaie]
  adverb: \w+mente già
  verb_form: \w{2,}(rà|ranno)
  auxiliary: ha stato stata sarà verrà viene
pt:
  and: e
  but: mas porém
  own_subject: (não_)?(há|tenho|posso|\w{2,}[aei]mos|é_(necessári[oa]|possível|preciso))
  infinitive: (?!partir)\w+[aei]r
  participle: \w{3,}[ai]d[oa]s?
  auxiliary: foi será
  adverb: \w+mente ainda já só
  verb_form: \w{2,}([aei]rá|ou)
  to: até
  preposition: à às ao após até com desde em entre junto na nas no nos para pela pelo perto por sem sobre
  genitive: de do da dos das
  with: com
  range: entre
  determiner: o a os as um uma seu sua nosso nossa este esta nenhum nenhuma qualquer
  indefinite: um uma nenhum nenhuma qualquer
  drops_subject: true
  pronoun: ele ela eles elas
  they: eles elas
  plural_verb: são estão têm
  speaker: eu nós você aqui
  relative: que
  subordinator: se porque quando embora
  negator: não sem nenhum nenhuma nunca jamais nada ninguém nem
  additive: também
  copula: é são está estão fica era
  verb: >-
    tem têm tenho há pode não custa oferece serve sai parte chega dura começa inclui aceita abre chegará
    contém dá exige foi pesa possui será termina vai vem
sv:
  and: och
  but: men
  preposition: av bakom efter för före från genom hos i inklusive inom med mellan mot nära om på per till under utan via vid över
  with: med inklusive
  range: mellan
  from: från
  to: till
  determiner: en ett din ditt dina er ert vår vårt våra denna detta ingen inget inga egen eget egna
  indefinite: en ett ingen inget inga
  pronoun: den det de han hon
  speaker: jag vi du ni här
  relative: som
  subordinator: eftersom när så att
  negator: inte ingen inget inga utan aldrig ej
  additive: också även dessutom
  contrastive: dock
  own_subject: det_(finns|går)
  copula: är var
  verb: >-
    har hade kan ska måste får blir finns avgår börjar erbjuder går gäller ingår innehåller kommer kostar
    ligger passar rymmer saknar slutar tar tillåter varar väger
da:
  and: og
  but: men
  preposition: af bag efter for før fra gennem hos i inklusive inden med mellem mod nær om over på per til tæt uden under ved via
  with: med inklusive
  range: mellem
  from: fra
  to: til
  determiner: en et din dit dine vores denne dette ingen intet egen eget
  indefinite: en et ingen intet
  pronoun: den det de han hun
  speaker: jeg vi du der her
  relative: som
  subordinator: hvis fordi når så at
  negator: ikke ingen intet uden aldrig
  additive: også desuden
  contrastive: dog
  copula: er var
  verb: har havde kan skal må får bliver findes afgår begynder går gælder indeholder kommer koster ligger slutter starter tager tilbyder varer vejer
nb: &norwegian
  and: og
  but: men
  preposition: av bak etter for før fra gjennom hos i inkludert innen med mellom mot nær om over på per til under uten ved via
  with: med inkludert
  range: mellom
  from: fra
  to: til
  determiner: en ei et din ditt dine vår vårt våre denne dette ingen egen eget
  indefinite: en ei et ingen
  pronoun: den det de han hun
  speaker: jeg vi du dere her
  relative: som
  subordinator: hvis fordi når så at
  negator: ikke ingen uten aldri
  additive: også dessuten
  own_subject: det_(finnes|er_(ikke|ingen|en|et))
  copula: er var
  verb: har hadde kan skal må får blir finnes begynner gjelder går inneholder kommer koster ligger slutter starter tar tilbyr varer veier
"no": *norwegian
pl:
  and: i oraz
  but: ale lecz jednak
  preposition: bez blisko dla do koło między na nad o obok od po pod przed przez przy u w we z za ze
  range: między
  from: od
  to: do
  determiner: ten ta twój twoja twoje nasz nasza nasze
  pronoun: "on ona ono one"
  speaker: ja my ty tu tutaj
  relative: który która które
  subordinator: jeśli jeżeli bo ponieważ gdy więc że
  negator: nie bez brak nigdy żaden żadnych ani
  additive: też także również
  drops_subject: true
  own_subject: (nie_)?(można|trzeba|należy|proszę|mam|\w+(esz|asz|isz|ysz|amy|emy|imy))
  copula: jest są był była było
  verb: nie ma mają może będzie zostanie został została działa dotrze odjeżdża posiada trwa waży wynosi zaczyna zawiera
  verb_form: \w{3,}uje
ru:
  and: и
  but: но а однако
  preposition: без в во для до за из к между на над недалеко о около от по под при рядом с со у через
  range: между
  from: от из с
  to: до по
  determiner: этот эта ваш ваша ваше ваши наш наша наше
  pronoun: он она оно они
  speaker: я мы вы ты здесь
  relative: который которая которое которые
  subordinator: если потому поэтому когда что чтобы
  negator: не нет без нельзя никогда ни
  additive: также тоже
  own_subject: (не_)?(можно|нужно|надо|нельзя|есть|нет|пожалуйста)
  verb: >-
    не будет был была было может весит включает вмещает длится имеет находится начинается отправляется
    подходит предлагает прибывает прибудет работает содержит составляет стоит
id:
  and: dan serta
  but: tetapi tapi namun
  preposition: antara dalam dari dekat dengan di hingga ke mulai oleh pada pukul sampai sejak selama seharga tanpa untuk
  with: dengan
  range: antara
  from: dari mulai
  to: hingga sampai
  determiner: sebuah
  indefinite: sebuah
  pronoun: ia dia
  speaker: saya aku kami kita anda kamu
  relative: yang
  subordinator: jika kalau karena jadi sehingga
  negator: tidak bukan belum tanpa tak
  additive: juga
  own_subject: (tidak_)?ada silakan mohon
  copula: adalah merupakan
  verb: tidak belum akan sudah telah sedang masih bisa dapat punya tiba terletak tersedia buka
  verb_form: (me[mnl]|ber)\w{4,}
# Of these languages only "but" is given, as nothing in a dozen examples tells it from a verb.
ar: {but: لكن ولكن}
bg: {but: но обаче}
ca: {but: però}
cs: {but: ale avšak}
el: {but: αλλά όμως}
et: {but: aga kuid}
fa: {but: اما ولی}
fi: {but: mutta}
he: {but: אבל אך}
hi: {but: लेकिन मगर}
hr: {but: ali}
hu: {but: de viszont}
ro: {but: dar însă}
sk: {but: ale avšak}
sl: {but: vendar ampak}
sr: {but: ali али}
tr: {but: ama ancak fakat}
uk: {but: але проте}
vi: {but: nhưng}
