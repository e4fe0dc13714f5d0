and: "and"
or: "or"
with: with including
prepositions: >-
  about above across after against among around at before behind below beside between beyond by during except
  for from in including inside into near of off on onto out outside over past per plus since than through
  throughout till to toward towards under until up upon versus via vs with within without
genitives: of
determiners: >-
  a all an another any both each every her his its my no our some that the their these this those your
copulas: am are aren't is isn't was were
pronouns: he him i i'd i'll it let's me she them they us we we'd we'll you you'd you'll
back_references: he he'll he's his her it it'd it'll it's its she she'll she's that's their they they'll they're they've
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
articles: a an the
yes_no: [yes, no]
more: ["{rest} more"]
open_ends: [or more, or less, or later, or earlier]
currencies: dollar dollars euro euros rupee rupees
greetings: [
  hello, hi, hey, hiya, howdy, greetings, welcome back, goodbye, bye, good morning, good afternoon,
  good evening, good night, good day, hi there, hey there, hello there, hi again, hey again, hello again,
  well done, congratulations
  ]
thanks: [thanks, thank you, thanks there, thanks again]
courtesies: [
  welcome, welcome aboard, sorry, i'm sorry, ok, okay, alright, sure, great, perfect, cheers, congrats,
  no problem, take care, happy birthday, good job, great job, nice job, good work, great work, nice work,
  good luck, you're welcome, thanks a lot, thanks so much, thank you so much, thank you very much, see you,
  see you soon, see you later, how are you, how are you today, how can i help you, how may i help you,
  how can i help you today, how may i help you today
  ]
name_slots: name
count_slots: cnt count qty quantity
common: been can could did got had here how just like more need now should want what where will would
labels: >-
  act aisle android apartment appendix apt article bay bed block booking building bus cabin carriage case
  category channel chapter class coach code column date day deck door episode exhibit exit extension figure
  flat flight floor form formula gate gen generation grade group highway hour id index invoice item junction
  lane lap lesson letter level line locker mark meeting model module month no nr number option order page
  paragraph part phase pier pin plan platform port position priority quarter question rank ranked rating
  release revision ring room round route row rule season seat section sector seed semester series session
  severity size speed sprint stage step suite table term terminal ticket tier time track train type unit v
  version vitamin volume ward week wing year zip zone

# For the rules that only English has. A word missing here costs a correction; it should never cause one.
grammar:
  # They are nouns and measures too.
  time_units: day decade fortnight hour hr min minute month night sec second week wk year yr
  # After a number these describe the next noun, and count nothing: "1 bedroom flats".
  measures: >-
    acre am amp bath bathroom bed bedroom bhk billion bit button byte calorie carat cc cent channel cl class
    cm color colour core course cup cylinder degree digit dimensional dollar door dozen drawer eur euro factor
    floor foot ft g gallon gang gb gbp ghz gram guest hand hole hundred inch k kg kilo kilometer kilometre km
    kw kwh l lakh lane lb leg letter level line liter litre m man mb mbps meter metre mg mile million ml mm
    o'clock ounce oz pack page part passenger pax percent person phase piece pin pint player ply pm point port
    pound quart ring room round seat seater serving shot sided size slice speed sq square stage star step stop
    storey story tb thousand tier ton tonne usd v volt w watt way wheel word x yard zone
  # Things that bots count. Other nouns are changed only where no verb could stand.
  nouns: >-
    account acre activity address admin adult agent airline airport alarm album alert allergy animal answer
    apartment app apple applicant application appointment approval article assignment assist athlete
    attachment attempt attendee author baby backlog backup badge bag bagel balloon banana bar barrel bath
    bathroom battery bed bedroom beer beneficiary benefit bicycle bike bill blanket block boat bond bonus book
    booking borrower bottle bouquet box branch brand bug building bulb bundle burger bus business buyer byte
    cabin cafe cake call calorie camera campaign camper cancellation candidate candle capsule car card
    cardholder carton case cat category cent centimeter centimetre chair championship change channel chapter
    character charge check chef cheque child choice chore cigarette cinema city claim class click client
    clinic clue coffee coin colleague color colour comment commit company complaint computer connection
    contact container contract conversation cookie copy cot country coupon courier course crate credit crib
    cup customer database deal degree delivery dentist department departure dependant dependent deposit desk
    dessert destination device diagnosis digit diner discount dish doctor document dog dollar domain donation
    donut door dosage dose download draft dress drink driver drop egg email employee entry episode error essay
    euro event exam example exercise expense expert failure fault feature fee ferry field file film flashcard
    flat flight floor flower folder follower foot form friend fund gallon game garage gem gift gigabyte glass
    goal gram group guess guest gym habit hint holiday home hospital hotel house household idea image inch
    incident infant ingredient installment instalment instance invitation invite invoice issue item jacket jar
    job journey key kg kid kilo kilogram kilometer kilometre kitten km knot language lap laptop latte lawyer
    layover lb lead lecture lesson letter level library licence license life light line link list listener
    listing liter litre loaf loan location locker machine man manager match meal mechanic medal medication
    meeting member menu merchant message meter metre mile mistake model modem module monitor movie muffin
    museum name node note notification number nurse offer office option order ounce outage pack package page
    pair pallet parcel parent part participant partner party pass passenger pastry patient payee payment
    penalty penny perk person peso pet pharmacy phone photo picture piece pill pillow pint pizza place plan
    plant plate player playlist pod podium point policy portion position post pot pound prescription printer
    prize problem product profile program project property puff pupil puppy purchase puzzle question queue
    quiz quote race rating reader receipt recipe recipient recommendation record referral refill refund
    relative reminder rep repair repetition reply report repository request reservation response restaurant
    result retry return review reviewer reward ride role roll room rose round route router row rule run rupee
    sack salad sale salon sample sandwich school scoop scooter screen seat seller semester senior sensor
    server service serving session set share sheet shift shipment shirt shop shot show sibling site ski skill
    slice slot song space spin spot squat stamp star starter statement station status step stock stop store
    story strike student studio subject submission subscriber subscription suggestion suitcase suite supplier
    symptom table tablespoon tablet taco task tax taxi teacher team teaspoon technician teenager tenant tent
    test theatre thing ticket time tin tip title toddler token ton tool tooth topic topping tour towel track
    train transaction transfer traveler traveller tree trip trophy truck try tube type unit university update
    upgrade user vacancy vaccine van vehicle vendor venue version vial video view viewer villa violation visit
    visitor volunteer vote voucher wallet warning way wicket win window withdrawal woman word worker workout
    workshop yard zone
  # Nouns whose -s may be a verb's.
  also_verbs: >-
    address alert answer assist benefit bill block book call change charge check claim commit contact credit
    deal deposit download drink drop email feature file form fund guess guest hint house invite issue lead
    level light limit link list mark match message monitor name note number offer order pack pair pass place
    plan point post program project purchase question queue quote race record refund repair reply report
    request result return review reward ride roll rule run sample schedule screen seat service set share shift
    shop show slice space spin spot stamp step stock stop store strike tax test text ticket time tip title
    tour track train transfer try type update upgrade view visit vote win
  # Words in -s that have no singular, or whose singular means something else.
  always_plural: >-
    afterwards airpods alas always arrears atlas belongings besides bias binoculars boots boxers canvas chaos
    chinos chips christmas clothes congratulations cons contents cosmos crossroads customs diabetes downstairs
    downwards earbuds earnings earphones earrings electronics forwards fries funds gas gloves goggles goods
    groceries headphones headquarters hers indoors jeans kudos leggings lens means measles nachos news noodles
    nowadays oats odds onwards ours outdoors overalls overseas pajamas pants perhaps pliers premises proceeds
    pros pyjamas regards remains rendezvous sandals savings scissors series shoes shorts slippers sneakers
    socks sometimes species sunglasses supplies thanks theirs thermos tights tongs towards trainers trousers
    tweezers upstairs upwards whereas yes yours
  # Plurals that describe the next noun: "sales reps".
  plural_modifiers: >-
    accounts admissions analytics arts awards benefits claims communications customs earnings economics
    electronics games goods kids ladies materials maths mens news operations parts payments physics records
    returns rewards sales savings securities series services skills sports systems womens
  # Singular/plural.
  irregular_plurals: >-
    person/people child/children grandchild/grandchildren man/men woman/women foot/feet tooth/teeth mouse/mice
    goose/geese life/lives knife/knives wife/wives loaf/loaves half/halves shelf/shelves calf/calves
    scarf/scarves wolf/wolves thief/thieves bookshelf/bookshelves midwife/midwives quiz/quizzes
    analysis/analyses diagnosis/diagnoses crisis/crises thesis/theses hypothesis/hypotheses criterion/criteria
    index/indices matrix/matrices appendix/appendices vertex/vertices go/goes potato/potatoes tomato/tomatoes
    hero/heroes echo/echoes mango/mangoes volcano/volcanoes lens/lenses gas/gases alias/aliases
    canvas/canvases atlas/atlases bias/biases iris/irises
  # Singulars that their plural hides: "movies" is not from "movy".
  ends_in_e: >-
    ache auntie avalanche beanie birdie blondie blouse bookie brasserie brioche brownie cache calorie canoe
    cause clause collie cookie creche excuse farmhouse foodie freebie fuse goalie greenhouse guesthouse
    headache hoodie house kilocalorie lie lighthouse mousse movie necktie newbie niche onesie pastie
    patisserie pause penthouse pie quiche rookie rotisserie selfie smoothie sortie spouse tie toastie toe
    townhouse tranche use veggie warehouse zombie
  # Singulars of plurals in -uses.
  ends_in_us: bonus bus cactus campus census minibus status surplus syllabus virus
  months: january february march april may june july august september october november december
  # In order, from 0.
  numerals: zero one two three four five six seven eight nine ten eleven twelve
  # They multiply the number before them: "$1.5 million".
  scales: dozen thousand million billion trillion bn lakh crore
  adjectives: >-
    active additional automatic available big cheap closed complete consecutive correct critical current daily
    different direct double due early economy empty extra free fresh full further good great high important
    incorrect individual international large late live local long low main major medium minor monthly more
    nearby negative new next nonstop official old online open other outstanding overdue past popular positive
    possible potential premium previous private public quick recent regular relevant separate short similar
    single small spare special standard straight successful suitable suspicious top total unique unpaid unread
    urgent valid weekly whole wrong
  adverbs: >-
    actually almost already also altogether always approx approximately currently even exactly finally just
    nearly never not now often only precisely presently really recently roughly still then today typically
    unfortunately usually
  # They follow a noun without making a longer one: "seats left".
  after_a_noun: >-
    ago ahead apart available away back due each earlier early free here late later left long old open
    outstanding overdue pending ready remaining tomorrow tonight total yesterday
  possessives: her his its my our their your
  # Verbs with one form for any subject.
  modals: can can't cannot could couldn't did didn't had may might must shall should will won't would
  relatives: that which who
  # What may stand before the verb that opens a question.
  question_words: far how long much often what when where which who why
  # After a verb, they show that its subject must stay plural.
  plural_pronouns: all both each ones their them themselves these they they're those
  # Later in a sentence, they show that a noun must stay plural.
  refers_back: both them they they'll they're they've
  plural_determiners: all both these those
  # Those that no other list has.
  other_function_words: nor whom whose where what how why be been please there here like
  # Singular/plural.
  auxiliaries: is/are was/were has/have does/do isn't/aren't wasn't/weren't hasn't/haven't doesn't/don't
  # Verbs that take -s after a singular subject.
  plain_verbs: >-
    accept agree allow appear apply arrive await become begin belong bring come contain continue cost cover
    depart depend earn exceed exist expire fail fall fit get give go include keep lack leave like live look
    lose make match meet need offer owe provide qualify receive recommend remain renew require run say seem
    sell send serve ship speak start stay suit support take use want work
  # Those of them that may as well be a noun or an adjective.
  also_nouns: cost cover fall leave like live look start stay suit support use work
  # After "and" these go with the subject, even past an infinitive: "are unable to pay and need help".
  state_verbs: await belong depend lack need remain require seem want
  # Irregular ones.
  past_verbs: >-
    ate beat became began bought brought built burnt came caught chose done drank drove fell flew found gave
    given gone got held hit kept left lost made met paid ran read rode rose said sat saw seen sent slept sold
    spent swam taken took used went woke won written wrote
  # With the past verbs, those after which a number is a quantity.
  takes_a_count: >-
    accepts add adding adds allow allows am are be been being bring buy buys carries contain contains cost
    costs cover covers create delete displaying do drink earn earns eat expect find fits gain get gets give
    gives had has have having here's hold holds i've include includes is it's keep last lasts leave lose make
    makes need needs offer offers owe owes pay reach receive redeem remove require requires reserve save saves
    see sell send sending serves show showing shows sleeps spend stay supports take takes that's there're
    there's they've totaling totalling use uses wait walk want wants was we've weighs were worth you're you've
  # Verbs after "to" or "I"; elsewhere perhaps a name for the number: "Order 1 ships today".
  verbs_and_labels: >-
    book cancel change check choose claim complete download export grade group import invite issue list order
    pack pick place plan print process put read refund rent request return run schedule select set ship stock
    transfer try type upload watch
  # A whole clause may follow them.
  reporting_verbs: appears believe confirm found know like looks means note say says see seems think
  # An "in" or "on" after them is their own: "check in in two days".
  phrasal_verbs: >-
    call carry check checked checking clock come drop fill hand join log logged logging move opt plug sign
    signed signing switch tune turn
  # They stand between a number and the word that governs it.
  hedges: [
    a total of, a maximum of, a minimum of, no more than, more than, less than, fewer than, at least, at most,
    up to, about, around, over, under, another, "~"
    ]
  # They stand between a determiner and a number: "the last 3 days".
  ranks: first following last latest next other past previous remaining top
  # With the labels, words after which "a" is a letter.
  lettered: answer hepatitis influenza list press side team variant
  # Labels after which "a" is still an article.
  never_lettered: booking building case date day time week month year hour
  # With the labels, the ends of slot names whose number is no quantity.
  naming_slots: num ref reference postcode phone
  # Before "name", they make a slot the name of a person.
  person_slots: >-
    user customer client guest member caller patient student first last sur given full nick preferred display
    f
  # After these and a comma, a name is not the user's: "Meet your driver, {name}."
  introduced: >-
    adviser advisor agent assistant called choice coach colleague contact courier doctor driver favorite
    favourite friend guide host hotel instructor manager match name named one option owner partner payee pick
    place product recipient representative restaurant specialist suggestion teacher technician trainer winner
  # Read letter by letter, though they look like words.
  spelt_out: >-
    eu faa fha fsa fyi hiv hoa hov hsa led lol mba mfa mot mou mri nba nda noc rfid rma roi rsa sec seo sla
    sme soc sos sow sso sua suv suvs uae uav ucla uefa unhcr usaa usda uti uuid
  # Read as words, though they look like initials.
  said_as_words: >-
    fan fee fix fly fry ft fun hat hi hot hub lab lan lb lbs low mac man map max mc men mr mrs ms mt my net
    new nil no ram raw red rom run set sgt shy sim sky sly so spa spy sq st sum
