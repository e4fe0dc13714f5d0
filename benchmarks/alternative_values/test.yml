# For the reported figures only. Tune on development.yml.
# by_value: each value under its right alternative (model-labelled), split at random into those that the bot
# lists and those that it does not. free: alternatives that suit any value, and so must take turns.
by_value:
- language: en
  text: '{name} serves {cuisine}[[ food|]].'
  slot: cuisine
  listed:
    ' food': [Cantonese, Chinese, Eritrean, Filipino, German, Hawaiian, Indian, Indonesian, Italian, Jamaican, Japanese,
      Korean, Malaysian, Moroccan, Nepalese, Pakistani, Russian, Scandinavian, Sri Lankan, Tibetan, Tuscan, West
        African, gluten-free, halal, kosher, modern European, north american, organic, traditional Irish, vegan]
    ? ''
    : [afternoon tea, bagels, biryani, breakfast, brunch, bubble tea, chicken wings, cocktails, crepes, curry, dim
        sum, empanadas, fish and chips, gyros, lobster, mussels, noodles, oysters, paella, pies, pizza, ribs, roast
        duck, sandwiches, schnitzel, shawarma, smoothies, steak, sushi, waffles]
  unlisted:
    ' food': [Afghan, Basque, Brazilian, British, Cajun, Caribbean, Creole, Cuban, Ethiopian, French, Georgian,
      Greek, Latin American, Lebanese, Mediterranean, Mexican, Middle Eastern, Persian, Peruvian, Polish, Portuguese,
      Sichuan, South Indian, Spanish, Thai, Turkish, Vietnamese, asian, international, vegetarian]
    ? ''
    : [burgers, burritos, coffee, craft beer, desserts, doughnuts, dumplings, falafel, fondue, fried chicken, frozen
        yogurt, grilled fish, hot dogs, ice cream, kebabs, lasagne, pancakes, pasta, pastries, pho, poke bowls,
      pulled pork, ramen, salads, seafood, soup, street food, tacos, tapas, tempura]
- language: pt
  text: '[[Seu|Sua]] {item} já saiu para entrega.'
  slot: item
  listed:
    Seu: [abajur, anel, ar-condicionado, armário, aspirador de pó, batom, boné, capacete, celular, colar, colchão,
      fogão, fone de ouvido, guarda-chuva, jogo de panelas, mouse, notebook, perfume, pneu, protetor solar, quebra-cabeça,
      relógio, roteador, secador de cabelo, sutiã, travesseiro, tênis de corrida, ventilador, vestido, xampu]
    Sua: [agenda, almofada, balança digital, bermuda, bola de futebol, bolsa, bota, caixa de som, calça jeans, cama,
      camisa, camiseta, caneca, capa de celular, carteira, corrente de prata, estante, esteira, frigideira, fritadeira
        elétrica, geladeira, jaqueta de couro, lente de contato, moto, máquina de lavar, panela de pressão, poltrona,
      ração, rede, televisão]
  unlisted:
    Seu: [berço, biquíni, carregador, carrinho de bebê, cartão de memória, casaco, chinelo, cinto, cobertor, controle
        remoto, drone, edredom, espelho, ferro de passar, kit de maquiagem, liquidificador, livro, micro-ondas,
      moletom, monitor, patinete, pijama, remédio, sofá, tablet, tapete, teclado, tênis, videogame, violão]
    Sua: [barraca, base, batedeira, bicicleta, blusa, boneca, cadeira, cafeteira, chave de fenda, churrasqueira,
      cortina, câmera, escova de dentes, furadeira, garrafa térmica, gravata, impressora, loção, luminária, mala,
      mesa, mochila, pulseira, raquete, saia, sandália, smart TV, toalha de banho, torradeira, webcam]
- language: fr
  text: Il est arrivé [[en|au|aux|à]] {lieu}.
  slot: lieu
  listed:
    en: [Afrique du Sud, Andalousie, Arabie saoudite, Belgique, Bretagne, Chine, Corse, Corée du Sud, Côte d'Ivoire,
      Inde, Iran, Irlande, Normandie, Nouvelle-Zélande, Pologne, Suisse, Égypte, Équateur]
    au: [Brésil, Burkina Faso, Chili, Costa Rica, Danemark, Japon, Kazakhstan, Luxembourg, Mexique, Pays basque,
      Portugal, Qatar, Québec, Sri Lanka]
    aux: [Antilles, Açores, Seychelles, Émirats arabes unis, États-Unis, îles Féroé]
    à: [Amsterdam, Barcelone, Berlin, Biarritz, Bordeaux, Buenos Aires, Cuba, Dakar, Dubaï, Genève, Grenoble, Lisbonne,
      Los Angeles, Madagascar, Malte, Montpellier, Nantes, Paris, Rome, Saint-Étienne, Toulouse, Venise]
  unlisted:
    en: [Algérie, Allemagne, Argentine, Australie, Californie, Colombie, Espagne, France, Grèce, Italie, Norvège,
      Provence, Sicile, Thaïlande, Toscane, Tunisie, Turquie, Écosse]
    au: [Cambodge, Cameroun, Canada, Kenya, Liban, Maroc, Mozambique, Népal, Pérou, Royaume-Uni, Sénégal, Texas,
      Venezuela, Vietnam]
    aux: [Bahamas, Baléares, Canaries, Maldives, Pays-Bas, Philippines]
    à: [Aix-en-Provence, Annecy, Bali, Bruxelles, Clermont-Ferrand, Hong Kong, La Rochelle, Lille, Londres, Lyon,
      Madrid, Marrakech, Marseille, Montréal, New York, Nice, Rennes, Rio de Janeiro, San Francisco, Singapour,
      Strasbourg, Tokyo]
- language: de
  text: Ich habe [[den|die|das]] {artikel} in den Warenkorb gelegt.
  slot: artikel
  listed:
    den: [Anzug, Bademantel, Fahrradhelm, Fernseher, Föhn, Kalender, Kinderwagen, Koffer, Kugelschreiber, Kühlschrank,
      Mantel, Pullover, Schal, Schreibtisch, Staubsauger, Teppich, USB-Stick, Wasserkocher, elektrischen Grill,
      grünen Tee]
    die: [Armbanduhr, Bluse, Bohrmaschine, Couch, Festplatte, Halskette, Handcreme, Hose, Jacke, Kaffeemaschine,
      Kommode, Mikrowelle, Mütze, Pfanne, Schere, Spielkonsole, Tasche, Tastatur, Yogamatte, Zahnbürste]
    das: [Armband, Brettspiel, Bügeleisen, Fahrrad, Handy, Headset, Hemd, Hundefutter, Kleid, Ladegerät, Ladekabel,
      Mikrofon, Objektiv, Olivenöl, Skateboard, Smartphone, Sofa, T-Shirt, Trampolin, weiße Hemd]
  unlisted:
    den: [Akku, Bürostuhl, Drucker, Fußball, Gutschein, Gürtel, Kochtopf, Kopfhörer, Laptop, Lautsprecher, Lippenstift,
      Monitor, Rasenmäher, Regenschirm, Ring, Rucksack, Schlafsack, Spiegel, Toaster, roten Rock]
    die: [Bettdecke, Gabel, Gitarre, Heizung, Kamera, Kerze, Lampe, Leiter, Matratze, Maus, Powerbank, Puppe, SD-Karte,
      Sonnenbrille, Trinkflasche, Vase, Waschmaschine, blaue Jeans, kabellose Maus, schwarze Lederjacke]
    das: [Bett, Buch, Duschgel, Fieberthermometer, Handtuch, Kissen, Kochbuch, Messer, Notizbuch, Parfüm, Poster,
      Puzzle, Radio, Regal, Shampoo, Tablet, Waschmittel, Weinglas, Zelt, kleine Nachtlicht]
free:
- {language: en, text: '[[Hi|Hello]] {name}!'}
- {language: en, text: '[[Great|Lovely]], {name}.'}
- {language: en, text: '{name} [[serves|offers]] {cuisine}.'}
- {language: en, text: 'Your {item} [[is on its way|has been sent]].'}
- {language: en, text: '[[Sure|Of course]], I will call you on {day}.'}
- {language: en, text: 'I have [[booked|reserved]] a table at {name}[[ for you|]].'}
- {language: pt, text: '[[Olá|Oi]], {nome}!'}
- {language: pt, text: '[[Pronto|Feito]], reservei {item} para você.'}
- {language: pt, text: 'O pedido [[chega|será entregue]] em {cidade} amanhã.'}
- {language: fr, text: '[[Bonjour|Salut]] {nom} !'}
- {language: fr, text: '[[Parfait|Très bien]], je note {lieu}.'}
- {language: fr, text: 'Votre {objet} [[arrive|sera là]] demain.'}
- {language: de, text: '[[Hallo|Guten Tag]] {name}!'}
- {language: de, text: 'Ich habe {artikel} [[bestellt|geordert]].'}
- {language: de, text: '[[Gern|Natürlich]], wir liefern nach {stadt}.'}
