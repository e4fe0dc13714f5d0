and: y e
or: o u
with: "con"
prepositions: >-
  a al bajo cerca con de del desde durante en entre hacia hasta junto para por sin sobre tras vía
determiners: >-
  cualquier el esta este la las los ninguna ningún nuestra nuestro su sus tu tus un una unas unos
copulas: era es está están son
pronouns: aquí usted yo
clause_openers: así aunque cuando pero porque que si sino
negations: jamás nada nadie ni ninguna ninguno ningún no nunca sin tampoco
abbreviations: aprox av avda depto dra dpto etc lic máx mín núm pág prof ref sra sres srta tel ud uds
numbers: cero cien cinco cuatro diez doce dos mil nueve ocho once seis siete treinta tres veinte
joints: mientras o pero porque y
light: a al con de del el en es está están la las los para por son también tú un una usted yo
openers: >-
  aquí bueno claro cuál cuándo cómo dónde genial gracias hay he hola lo perfecto qué su tu vale
