and: a i
or: nebo
with: s se včetně
prepositions: >-
  bez blízko do k ke kolem mezi na nad o od po pod poblíž pro před přes při s se u v ve včetně z za ze
determiners: náš naše ta tato ten tento toto váš vaše vaši žádná žádné žádnou žádný
copulas: byl byla bylo je jsem jsme jsou jste není nejsou
pronouns: já my on ona to ty vy vám vás zde
back_references: on ona
clause_openers: aby ale když kde která které kterou který pokud protože takže že
negations: ani bez ne nejsou není nic nikdy žádná žádné žádnou žádný
abbreviations: atd např tel tzv ul
letters: áčďéěíňóřšťúůýž
related: bs hr sk sl sr
yes_no: [ano, ne]
more: ["ještě {rest}"]
open_ends: [nebo více, nebo méně, nebo později, nebo dříve]
currencies: kč
greetings: [ahoj]
common: bude by chcete co děkuji jak jen ještě již má máte mohu můžete prosím si tak také tam už
