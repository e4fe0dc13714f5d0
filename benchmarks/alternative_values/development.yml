# For tuning. It shares no sentence and no value with test.yml.
# by_value: each value under its right alternative (model-labelled), split at random into those that the bot
# lists and those that it does not. free: alternatives that suit any value, and so must take turns.
by_value:
- language: en
  text: Here are three places for {dish}[[ food|]] near you.
  slot: dish
  listed:
    ' food': [Austrian, Belgian, Bengali, Burmese, Colombian, North African, Punjabi, Swedish, Syrian, Taiwanese,
      Tex-Mex, Uzbek, Venezuelan, Welsh, authentic Romanian, danish, israeli]
    ? ''
    : [cheesecake, crab, dinner, fried rice, gnocchi, hot pot, kimchi, mac and cheese, meatballs, milkshakes, pretzels,
      quesadillas, risotto, samosas, sausages, smoked salmon, udon]
  unlisted:
    ' food': [Argentinian, Cambodian, Catalan, Eastern European, Egyptian, Hungarian, Mongolian, Nigerian, Sicilian,
      Somali, Southern, Swiss, Ukrainian, australian, healthy, oriental, plant-based, spicy]
    ? ''
    : [brisket, ceviche, cheeseburgers, churros, cupcakes, gelato, goulash, hummus, lamb chops, lunch, nachos, omelettes,
      porridge, sashimi, shrimp, spring rolls, wine, wraps]
- language: en
  text: We also deliver to [[the |]]{place}.
  slot: place
  listed:
    'the ': [Czech Republic, Highlands, Isle of Man, Maldives, Netherlands, USA, United States]
    ? ''
    : [Bavaria, Brazil, Cyprus, Japan, New Zealand, San Diego, South Africa, Texas]
  unlisted:
    'the ': [Bahamas, Canary Islands, Dominican Republic, Middle East, Philippines, UK, West Coast]
    ? ''
    : [Costa Rica, France, Germany, Kenya, Leeds, London, Paris, Wales]
- language: pt
  text: Coloquei [[o|a]] {produto} no carrinho.
  slot: produto
  listed:
    o: [balde, cabo USB, chapéu, chocolate, copo, creme, esmalte, filtro de água, lápis, mapa, microfone, pente,
      piano, projetor, sabonete, sapato, terno]
    a: [cerveja, chaleira, embalagem, escada, faca, flauta, guitarra, luva, mamadeira, mangueira, pasta térmica,
      pia, pilha, prancha, pá, tesoura, torneira]
  unlisted:
    o: [alicate, caderno, café, computador, diadema, forno, freezer, lençol, martelo, papel de parede, porta-retrato,
      prato, queijo, saco de dormir, short, skate, vinho, óleo de coco]
    a: [alface, bateria, carne, colher, couve, fonte de alimentação, foto, fralda, lixeira, lâmpada, maçã, meia,
      mochilinha, placa de vídeo, touca, tábua de corte, vassoura, água mineral]
- language: fr
  text: Nous livrons aussi [[en|au|aux|à]] {destination} sous huit jours.
  slot: destination
  listed:
    en: [Alsace, Amérique du Sud, Bolivie, Bourgogne, Catalogne, Croatie, Guadeloupe, Hongrie, Nouvelle-Calédonie,
      Roumanie, Russie, Uruguay]
    au: [Koweït, Laos, Monténégro, Nigeria, Pakistan, Panama, Tibet, Togo, Zimbabwe]
    aux: [Caraïbes, USA, îles Caïmans]
    à: [Boulogne-sur-Mer, Brest, Lausanne, Metz, Milan, Monaco, Perpignan, Prague, Pékin, Rouen, Tahiti, Tel Aviv,
      Vienne]
  unlisted:
    en: [Autriche, Bavière, Finlande, Floride, Indonésie, Irak, Malaisie, Ouzbékistan, République tchèque, Sardaigne,
      Suède, Éthiopie]
    au: [Bénin, Cap-Vert, Colorado, Gabon, Guatemala, Mali, Moyen-Orient, Paraguay, Pays de Galles]
    aux: [Bermudes, Comores, Fidji, Marquises]
    à: [Angers, Avignon, Bayonne, Casablanca, Chicago, Chypre, Dijon, Florence, Las Vegas, Limoges, Munich, Nancy,
      Saint-Malo, Séville]
- language: de
  text: '[[Der|Die|Das]] {ware} ist leider ausverkauft.'
  slot: ware
  listed:
    Der: [Backofen, Bikini, Computer, Esstisch, Gartenschlauch, Hut, Kleiderschrank, Löffel, Ohrring, Roman, Router,
      Sessel, Teller, Tennisschläger]
    Die: [Batterie, Butter, Drohne, Flöte, Fritteuse, Geldbörse, Krawatte, Luftpumpe, Milch, Schokolade, Seife,
      Tapete, Tasse, Weste]
    Das: [Aquarium, Backblech, Besteck, Brot, Dreirad, Halstuch, Heft, Kuscheltier, Lineal, Müsli, Notebook, Schloss,
      Stativ, Telefon]
  unlisted:
    Der: [Akkuschrauber, Besen, Eimer, Hammer, Honig, Käse, Mixer, Rotwein, Scanner, Schlitten, Stiefel, Ventilator,
      Vorhang, blaue Schlafanzug]
    Die: [Brosche, Gartenbank, Glühbirne, Grafikkarte, Hängematte, Schüssel, Socke, Software, Säge, Teekanne, Wandfarbe,
      Zange, Zeitschrift, große Gießkanne]
    Das: [Bier, Deo, Fernglas, Klavier, Laken, Mehl, Netzteil, Pflaster, Schlagzeug, Sieb, Sweatshirt, Trikot, Waffeleisen,
      neue Wörterbuch]
- language: es
  text: '[[El|La]] {prenda} llega mañana.'
  slot: prenda
  listed:
    El: [abrigo, bañador, cargador, colchón, collar, guante, paquete, paraguas, sofá, sombrero]
    La: [alfombra, bufanda, camisa, corbata, falda, lavadora, mochila, red, ropa interior, silla]
  unlisted:
    El: [chaleco, cinturón, jersey, móvil, ordenador, pantalón, pijama, reloj, traje, traje de baño]
    La: [batidora, chaqueta, funda de móvil, gorra, llave, moto, nevera, sartén, sudadera, televisión]
- language: fr
  text: '[[Cher|Chère]] {prenom}, merci de votre message.'
  slot: prenom
  listed:
    Cher: [Baptiste, Jean-Marc, Karim, Lucas, Monsieur Durand, Nicolas, Philippe]
    Chère: [Catherine, Inès, Léa, Marie, Nathalie, Sophie, Émilie]
  unlisted:
    Cher: [Antoine, Guillaume, Hugo, Julien, Mohamed, Paul, Pierre, Thomas]
    Chère: [Anne-Laure, Chloé, Fatima, Isabelle, Madame Durand, Manon, Margaux, Sarah]
free:
- {language: en, text: '[[Thanks|Thank you]], {user}.'}
- {language: en, text: '[[Hey|Welcome]] {user}, how can I help?'}
- {language: en, text: '[[I am looking|Let me look]] for {dish}.'}
- {language: en, text: 'We [[found|located]] your {thing}.'}
- {language: en, text: '[[Your|The]] {thing} is ready.'}
- {language: en, text: 'It costs [[about|around]] {price}.'}
- {language: en, text: '{shop} is [[near|close to]] {landmark}.'}
- {language: en, text: 'See you [[soon |]]in {city}.'}
- {language: en, text: 'That is a [[good|great|fine]] {thing}.'}
- {language: en, text: '[[Sorry|Unfortunately]], {shop} is [[closed|shut]] today.'}
- {language: en, text: 'I will send it to {user}[[ now| right away|]].'}
- {language: pt, text: '[[Obrigado|Valeu]], {cliente}.'}
- {language: pt, text: '[[Encontrei|Achei]] {produto} na loja.'}
- {language: fr, text: '[[Merci|Merci beaucoup]], {client}.'}
- {language: fr, text: 'Nous [[livrons|expédions]] votre {produit} demain.'}
- {language: de, text: '[[Danke|Vielen Dank]], {kunde}.'}
- {language: de, text: '{ware} ist [[leider|derzeit]] ausverkauft.'}
- {language: es, text: '[[Vale|De acuerdo]], busco {prenda}.'}
