and: y e
or: o u
with: "con"
prepositions: >-
  a al bajo cerca con de del desde durante en entre hacia hasta junto para por sin sobre tras vía
genitives: de del
determiners: >-
  cualquier el esta este la las los ninguna ningún nuestra nuestro su sus tu tus un una unas unos
copulas: era es está están son
pronouns: aquí usted yo
back_references: ella ellas ellos él
clause_openers: así aunque cuando pero porque que si sino
negations: jamás nada nadie ni ninguna ninguno ningún no nunca sin tampoco
abbreviations: aprox av avda depto dra dpto etc lic máx mín núm pág prof ref sra sres srta tel ud uds
numbers: cero cien cinco cuatro diez doce dos mil nueve ocho once seis siete treinta tres veinte
joints: mientras o pero porque y
light: a al con de del el en es está están la las los para por son también tú un una usted yo
openers: >-
  aquí bueno claro cuál cuándo cómo dónde genial gracias hay he hola lo perfecto qué su tu vale
articles: el la las los un una
letters: áéíñóúü
related: an ast ca gl
yes_no: [sí, no]
more: ["{rest} más"]
open_ends: [o más, o menos, o después, o antes]
currencies: dólar dólares euro euros pesos
greetings: [hola, adiós, buenos días, buenas tardes, buenas noches]
thanks: [gracias]
courtesies: [bienvenido, bienvenida]
name_slots: nombre
count_slots: cantidad
common: >-
  ¿ ¡ ahora como cuenta elegido encontrado enviado estoy fue ha han has hay hemos hoy le llega lo me mi muy
  más pedido puede puedes puedo quedan quiere quieres qué reserva se ser te tenemos tengo tiene tienes todo
  todos va vamos viaje voy vuelo ya
labels: capítulo día habitación línea nivel número paso sala semana talla versión
