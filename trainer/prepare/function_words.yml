# A head start for cutting examples into clauses. In other languages these classes are learned from
# the examples alone, and "and" comes from CLDR. No word here is ever written unless the author used
# it, but for the first under `and`. The checks on drafts count negations by `negator` too.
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
  range: between
  determiner: a an the your our its their my his her this these those some any no one each every
  pronoun: it they he she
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
  expand: {"it's": it is, "they're": they are}
de:
  and: und
  but: aber sondern
  preposition: >-
    ab am an auf aus bei beim bis durch für gegen hinter im in inklusive ins mit nach nahe neben ohne
    pro seit über um unter vom von vor zu zum zur zwischen
  with: mit inklusive
  range: zwischen
  determiner: >-
    der die das den dem des ein eine einen einem einer eines kein keine keinen keinem ihr ihre ihren
    ihrem ihrer dein deine deinen deinem deiner unser unsere unseren dieser diese dieses
  pronoun: er sie es
  speaker: ich wir du hier
  relative: der die das welcher welche welches
  subordinator: wenn weil dass falls obwohl damit da sodass
  negator: nicht kein keine keinen keinem keiner keines ohne nie niemals nichts
  additive: auch außerdem zudem
  impersonal: gibt
  copula: ist sind war waren bin
  verb: >-
    hat haben habe wird werden kann können muss müssen soll darf dürfen gibt kostet liegt bietet
    beginnt dauert fährt kommt findet enthält verfügt befindet
  closer: >-
    ab an auf aus ein mit statt vor zu zurück los frei bereit verfügbar möglich erhältlich
    (ab|an|auf|aus|ein|vor|zu)?ge\w+(t|en) \w+iert (be|ver|er|ent)\w+(t|en) (ab|an)\w+en buchen
nl:
  and: en
  but: maar
  preposition: >-
    aan achter bij binnen door in inclusief met na naar naast nabij om onder op over per rond sinds
    tegen tot tussen uit van vanaf via vlakbij voor zonder
  with: met inclusief
  range: tussen
  determiner: de het een geen je jouw uw onze ons deze dit
  pronoun: hij zij ze het
  speaker: ik wij we je jij u er hier
  relative: die dat
  subordinator: als omdat zodat hoewel dus want
  negator: niet geen zonder nooit niets niks niemand nergens
  additive: ook
  copula: is zijn was waren ben bent
  verb: >-
    heeft hebben heb hebt wordt worden kan kunt kunnen moet mag zal kost ligt biedt begint duurt
    vertrekt komt staat
  closer: aan af op uit mee plaats terug klaar beschikbaar mogelijk (aan|af|in|op|uit|toe)?ge\w+(t|d|en) (be|ver)\w+(t|d)
fr:
  and: et
  but: mais
  preposition: à après au aux avant avec chez dans depuis dès en entre jusqu'à jusqu'au par pour près proche sans sous sur vers via
  genitive: de du des
  with: avec
  range: entre
  determiner: le la les un une votre vos ton ta tes notre nos son sa ses ce cet cette ces aucun aucune
  pronoun: il elle ils elles
  speaker: je nous vous tu on voici
  relative: qui
  subordinator: si parce car quand lorsque donc
  negator: pas sans aucun aucune jamais rien ni non
  half_negator: ne n'est n'a n'accepte
  additive: aussi également
  impersonal: y faut
  copula: est sont était n'est
  verb: a ont peut pouvez sera n'a n'accepte ne se coûte propose dispose offre sert part arrive dure commence accepte
es:
  and: y e
  not_after_and: h?i
  impersonal: hay
  but: pero sino
  preposition: a al bajo cerca con desde durante en entre hacia hasta junto para por sin sobre tras vía
  genitive: de del
  with: con
  range: entre
  determiner: el la los las un una unos unas su sus tu tus nuestro nuestra este esta ningún ninguna cualquier
  speaker: yo usted aquí
  relative: que
  subordinator: si porque cuando aunque así
  negator: no sin ningún ninguna ninguno nunca jamás nada nadie ni tampoco
  additive: también además
  copula: es son está están era
  verb: tiene tienen tengo hay ha he puede puedes no se cuesta ofrece sirve sale llega dura empieza incluye admite cuenta queda
it:
  and: e ed
  not_after_and: "[eè]"
  but: ma però
  preposition: a ad al alla alle ai con da dal dalla dalle entro fino fra in nel nella per presso senza su sul sulla tra verso vicino
  genitive: di del della dei delle
  with: con
  range: tra fra
  determiner: il lo la i gli le un uno una questo questa nessun nessuna qualsiasi
  speaker: io noi qui
  relative: che
  subordinator: se perché quando quindi
  negator: non senza nessun nessuna nessuno mai niente nulla né
  additive: anche inoltre
  copula: è sono era
  verb: ha hanno ho può puoi non si costa offre serve parte arriva dura inizia include accetta dispone
pt:
  and: e
  but: mas porém
  impersonal: há
  preposition: à às ao após até com desde em entre junto na nas no nos para pela pelo perto por sem sobre
  genitive: de do da dos das
  with: com
  range: entre
  determiner: o a os as um uma seu sua nosso nossa este esta nenhum nenhuma qualquer
  pronoun: ele ela eles elas
  speaker: eu nós você aqui
  relative: que
  subordinator: se porque quando embora
  negator: não sem nenhum nenhuma nunca jamais nada ninguém nem
  additive: também
  copula: é são está estão fica era
  verb: tem têm tenho há pode não custa oferece serve sai parte chega dura começa inclui aceita
