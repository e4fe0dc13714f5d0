and: "en"
or: "of"
with: met inclusief
prepositions: >-
  aan achter bij binnen door in inclusief met na naar naast nabij om onder op over per rond sinds tegen tot
  tussen uit van vanaf via vlakbij voor zonder
genitives: van
determiners: de deze dit een geen het je jouw ons onze uw
copulas: ben bent is waren was zijn
pronouns: er het hier hij ik je jij u we wij ze zij
back_references: hij ze zij
clause_openers: als dat die dus hoewel maar omdat want zodat
negations: geen nergens niemand niet niets niks nooit zonder
abbreviations: bijv blz ca dhr enz etc evt excl incl ing ir max mevr min ong prof tel
numbers: acht dertig drie duizend elf honderd negen nul tien twaalf twee twintig vier vijf zes zeven
joints: en maar of omdat terwijl want
light: aan dat de dit een er het ik in is je jij met ook op te u van voor we zijn
openers: >-
  bedankt dank goed graag hallo helaas hier hoe hoi jouw mooi oké prima top uw waar wanneer wat welke
articles: de een het
letters: áéèëíïóöúü
related: af fy li
yes_no: [ja, nee]
more: ["nog {rest}"]
open_ends: [of meer, of minder, of later, of eerder]
currencies: euro
greetings: [hallo, hoi, goedemorgen, goedemiddag, goedenavond]
thanks: [bedankt, dank je, dankje, dank je wel, dankjewel, dankje wel, dank jewel]
courtesies: [oke, oké, dag, welkom, welkom terug]
name_slots: naam voornaam
count_slots: aantal
common: >-
  al alle deze gevonden heb hebben hebt heeft hoe jullie kan kun kunnen kunt meer mijn moet nog nu staat
  vandaag veel wat wel wil wilt word wordt worden zal
labels: dag fase groep hoofdstuk kamer lijn maat niveau nummer optie pagina spoor stap versie
