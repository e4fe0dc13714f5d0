and: "e"
or: "ou"
with: "com"
prepositions: >-
  ao após até com da das de desde do dos em entre junto na nas no nos para pela pelo perto por sem sobre à às
genitives: de do da dos das
determiners: a as esta este nenhum nenhuma nossa nosso o os qualquer seu sua um uma
copulas: era está estão fica são é
pronouns: aqui ela elas ele eles eu nós você
back_references: ela elas ele eles
clause_openers: embora mas porque porém quando que se
negations: jamais nada nem nenhum nenhuma ninguém nunca não sem
abbreviations: aprox av dra eng etc máx mín pág prof ref sra tel
numbers: cem cinco dez dois doze duas mil nove oito onze quatro seis sete trinta três vinte zero
joints: e enquanto mas ou porque
light: a as com da de do em está eu na no o os para por são também um uma você é
openers: aqui bom claro como há obrigada obrigado oi olá onde perfeito qual quando que seu sua ótimo
articles: as o os um uma
letters: àáâãçéêíóôõú
related: gl kea
yes_no: [sim, não]
more: ["mais {rest}"]
open_ends: [ou mais, ou menos, ou depois, ou antes]
currencies: euro euros reais
greetings: [olá, oi, bom dia]
thanks: [obrigado, obrigada]
name_slots: nome
common: >-
  agora ainda como conta encontrei escolheu essa esse estou foi foram hoje há isso já mais me meu minha muito
  pedido pode posso quer reserva ser seus suas te tem temos tenho todos tudo vai vamos viagem voo vou
labels: nível quarto tamanho versão
