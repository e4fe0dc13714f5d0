and: "und"
or: "oder"
with: mit inklusive
prepositions: >-
  ab als am an auf aus bei beim bis durch für gegen hinter im in inklusive ins mit nach nahe neben ohne per
  pro seit um unter vom von vor zu zum zur zwischen über
genitives: von vom
determiners: >-
  das dein deine deinem deinen deiner dem den der des die diese dieser dieses ein eine einem einen einer eines
  ihr ihre ihrem ihren ihrer kein keine keinem keinen unser unsere unseren
copulas: bin ist sind war waren
pronouns: du er es hier ich sie wir
back_references: er es ihn
clause_openers: aber da damit dass falls obwohl sodass sondern weil welche welcher welches wenn
negations: kein keine keinem keinen keiner keines nicht nichts nie niemals ohne
abbreviations: >-
  abs abt allg anm art bspw bzgl bzw ca dipl einschl etc evtl exkl gem ggf inkl ing max min mind mio mrd mwst
  pers prof rechn sog std str tel usw vgl vorauss zzgl
numbers: >-
  acht drei dreißig elf fünf hundert neun null sechs sieben tausend vier zehn zwanzig zwei zwölf
joints: aber oder und weil während
light: am an auch bitte das der die du ein eine einen es für ich im in ist mit sie sind von wir zu
openers: >-
  alles danke dein gern gerne gut hallo hier ihr ihre leider okay prima super wann was welche wie wo
articles: das dem den der die ein eine einem einen einer
letters: äöüß
related: gsw lb nds
yes_no: [ja, nein]
more: ["{rest} mehr", "{rest} weitere"]
open_ends: [oder mehr, oder weniger, oder später, oder früher]
currencies: euro franken
greetings: [hallo, guten tag, guten morgen, guten abend, tschüss]
thanks: [danke]
courtesies: [willkommen]
name_slots: vorname
count_slots: anzahl
common: >-
  dich dir gefunden gibt habe haben hast hat heute ihnen jetzt kann können mehr mich mir möchten noch nur sich
  uhr was werden wie wird wurde
labels: gleis größe kapitel linie raum schritt seite stufe tag woche zimmer
