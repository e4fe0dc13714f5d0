and: "and"
or: "or"
with: with including
prepositions: >-
  about above across after against among around at before behind below beside between beyond by during except
  for from in including inside into near of off on onto out outside over past per plus since than through
  throughout till to toward towards under until up upon versus via vs with within without
determiners: >-
  a all an another any both each every her his its my no our some that the their these this those your
copulas: am are aren't is isn't was were
pronouns: he him i i'd i'll it let's me she them they us we we'd we'll you you'd you'll
clause_openers: >-
  although as because but if once since so that though unless until when whereas whether which while who yet
negations: >-
  aren't can't cannot couldn't didn't doesn't don't hasn't haven't isn't lacks neither never no nobody non
  none nor not nothing nowhere unable wasn't without won't
abbreviations: >-
  abt acct approx appt apt asst attn ave blvd bldg capt corp dept doc est etc excl ext fig gen gov inc incl
  intl jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri max min misc mrs
  no nos num opp prof ref reg rev sen ste tel ver vol
numbers: >-
  billion double dozen eight eighteen eighty eleven fifteen fifty five forty four fourteen half hundred
  million nine nineteen ninety percent seven seventeen seventy six sixteen sixty ten thirteen thirty thousand
  three twelve twenty twice two zero
joints: although and because but or so though whereas while
light: >-
  a also am an and are as at be do does for has have i i'm in is it it's its my of on our please that that's
  the there there's they this to too we which with you you're your
openers: >-
  absolutely additionally ah alas alright amazing anything anytime anyway apologies apparently available
  awesome based best better bon booked brilliant bye call care certainly check cheers choose click coming
  confirmed congratulations consider count craving dear definitely delighted dining done eating either enjoy
  enter everything excellent excuse expect fancy fantastic farewell feel find fine first fortunately found
  give glad going good goodbye got great greetings hang happy head hello here's hey hi hmm hold hope however
  i've keep kindly last later let located looking looks lovely luckily make many maybe meanwhile more most
  name next nice noted oh ok okay one oops otherwise pardon pay perfect perhaps pick plan ready remember right
  sadly searching see seems select send serving share simply situated something soon sorry sounds splendid
  successfully super sure talk tell thank thanks they're think time try type understood visit wait we're we've
  welcome well what's whatever whenever whereabouts wishing wonderful wow yes you've
