"""The words that the grammar knows. A word missing here costs a correction; it should never cause one."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TIME_UNITS = words("second sec minute min hour hr day night week wk fortnight month year yr decade")

MEASURES = TIME_UNITS | words("""
    acre am amp bath bathroom bed bedroom bhk billion bit button byte calorie carat cc cent channel cl class
    cm color colour core course cup cylinder degree digit dimensional dollar door dozen drawer eur euro
    factor floor foot ft g gallon gang gb gbp ghz gram guest hand hole hundred inch k kg kilo kilometer
    kilometre km kw kwh l lakh lane lb leg letter level line liter litre m man mb mbps meter metre mg mile
    million ml mm month o'clock ounce oz pack page part passenger pax percent person phase piece pin pint
    player ply pm point port pound quart ring room round seat seater serving shot sided size slice speed sq
    square stage star step stop storey story tb thousand tier ton tonne usd v volt w watt way wheel word x
    yard zone
""")
"""After a number these describe the next noun, and count nothing: "1 bedroom flats"."""

NOUNS = TIME_UNITS | words("""
    account acre activity address admin adult agent airline airport alarm album alert allergy animal answer
    apartment app apple applicant application appointment approval article assignment assist athlete
    attachment attempt attendee author baby backlog backup badge bag bagel balloon banana bar barrel bath
    bathroom battery bed bedroom beer beneficiary benefit bicycle bike bill blanket block boat bond bonus
    book booking borrower bottle bouquet box branch brand bug building bulb bundle burger bus business buyer
    byte cabin cafe cake call calorie camera campaign camper cancellation candidate candle capsule car card
    cardholder carton case cat category cent centimeter centimetre chair championship change channel chapter
    character charge check chef cheque child choice chore cigarette cinema city claim class click client
    clinic clue coffee coin colleague color colour comment commit company complaint computer connection
    contact container contract conversation cookie copy cot country coupon courier course crate credit crib
    cup customer database deal degree delivery dentist department departure dependant dependent deposit desk
    dessert destination device diagnosis digit diner discount dish doctor document dog dollar domain donation
    donut door dosage dose download draft dress drink driver drop egg email employee entry episode error
    essay euro event exam example exercise expense expert failure fault feature fee ferry field file film
    flashcard flat flight floor flower folder follower foot form friend fund gallon game garage gem gift
    gigabyte glass goal gram group guess guest gym habit hint holiday home hospital hotel house household
    idea image inch incident infant ingredient installment instalment instance invitation invite invoice
    issue item jacket jar job journey key kg kid kilo kilogram kilometer kilometre kitten km knot language
    lap laptop latte lawyer layover lb lead lecture lesson letter level library licence license life light
    line link list listener listing liter litre loaf loan location locker machine man manager match meal
    mechanic medal medication meeting member menu merchant message meter metre mile mistake model modem
    module monitor movie muffin museum name node note notification number nurse offer office option order
    ounce outage pack package page pair pallet parcel parent part participant partner party pass passenger
    pastry patient payee payment penalty penny perk person peso pet pharmacy phone photo picture piece pill
    pillow pint pizza place plan plant plate player playlist pod podium point policy portion position post
    pot pound prescription printer prize problem product profile program project property puff pupil puppy
    purchase puzzle question queue quiz quote race rating reader receipt recipe recipient recommendation
    record referral refill refund relative reminder rep repair repetition reply report repository request
    reservation response restaurant result retry return review reviewer reward ride role roll room rose round
    route router row rule run rupee sack salad sale salon sample sandwich school scoop scooter screen seat
    seller semester senior sensor server service serving session set share sheet shift shipment shirt shop
    shot show sibling site ski skill slice slot song space spin spot squat stamp star starter statement
    station status step stock stop store story strike student studio subject submission subscriber
    subscription suggestion suitcase suite supplier symptom table tablespoon tablet taco task tax taxi
    teacher team teaspoon technician teenager tenant tent test theatre thing ticket time tin tip title
    toddler token ton tool tooth topic topping tour towel track train transaction transfer traveler traveller
    tree trip trophy truck try tube type unit university update upgrade user vacancy vaccine van vehicle
    vendor venue version vial video view viewer villa violation visit visitor volunteer vote voucher wallet
    warning way wicket win window withdrawal woman word worker workout workshop yard zone
""")
"""Things that bots count. Other nouns are changed only where no verb could stand."""

ALSO_VERBS = words("""
    address alert answer assist benefit bill block book call change charge check claim commit contact credit
    deal deposit download drink drop email feature file form fund guess guest hint house invite issue lead
    level light limit link list mark match message monitor name note number offer order pack pair pass place
    plan point post program project purchase question queue quote race record refund repair reply report
    request result return review reward ride roll rule run sample schedule screen seat service set share
    shift shop show slice space spin spot stamp step stock stop store strike tax test text ticket time tip
    title tour track train transfer try type update upgrade view visit vote win
""")

ALWAYS_PLURAL = words("""
    afterwards airpods alas always arrears atlas belongings besides bias binoculars boots boxers canvas chaos
    chinos chips christmas clothes cons congratulations contents cosmos crossroads customs diabetes downstairs
    downwards earbuds earnings earphones earrings electronics forwards fries funds gas gloves goggles goods
    groceries headphones headquarters hers indoors jeans kudos leggings lens means measles nachos news noodles
    nowadays oats odds onwards ours outdoors overalls overseas pajamas pants perhaps pliers premises proceeds
    pros pyjamas regards remains rendezvous sandals savings scissors series shoes shorts slippers sneakers
    socks sometimes species sunglasses supplies thanks theirs thermos tights tongs towards trainers trousers
    tweezers upstairs upwards whereas yes yours
""")
"""Words in -s that have no singular, or whose singular means something else."""

PLURAL_MODIFIERS = words("""
    accounts admissions analytics arts awards benefits claims communications customs earnings economics
    electronics games goods kids ladies materials maths mens news operations parts payments physics records
    returns rewards sales savings securities series services skills sports systems womens
""")
"""Plurals that describe the next noun: "sales reps"."""

MONTHS = words("january february march april may june july august september october november december")

ADJECTIVES = words("""
    active additional automatic available big cheap closed complete consecutive correct critical current daily
    different direct double due early economy empty extra free fresh full further good great high important
    incorrect individual international large late live local long low main major medium minor monthly more
    nearby negative new next nonstop official old online open other outstanding overdue past popular positive
    possible potential premium previous private public quick recent regular relevant separate short similar
    single small spare special standard straight successful suitable suspicious top total unique unpaid unread
    urgent valid weekly whole wrong
""")

PREPOSITIONS = words("""
    about above across after against among around at before behind below beside between beyond by during
    except for from in including inside into near of off on onto out outside over past per plus since than
    through throughout till to toward towards under until up upon versus via vs with within without
""")
POSSESSIVES = words("my your our his her its their")
DETERMINERS = POSSESSIVES | words("a an the this that these those each every any some no all both another")
PRONOUNS = words("i you we they he she it me us them him i'll we'll you'll i'd you'd we'd let's")
MODALS = words("can could will would shall should may might must cannot can't won't couldn't did didn't had")
CLAUSE_OPENERS = words(
    "although as because but if once since so that though unless until when whereas whether while yet"
)
ADVERBS = words("""
    actually almost already also altogether always approx approximately currently even exactly finally just
    nearly never not now often only precisely presently really recently roughly still then today typically
    unfortunately usually
""")
AFTER_A_NOUN = words("""
    ago ahead apart available away back due each earlier early free here late later left long old open
    outstanding overdue pending ready remaining tomorrow tonight total yesterday
""")

AUXILIARIES = {
    "are": "is", "were": "was", "have": "has", "do": "does",
    "aren't": "isn't", "weren't": "wasn't", "haven't": "hasn't", "don't": "doesn't",
}  # fmt: skip
PLAIN_VERBS = words("""
    accept agree allow appear apply arrive await belong come contain continue cost cover depart depend exceed
    exist expire fail fall fit get go include lack leave like live look match meet need offer qualify
    recommend remain require run say seem sell serve ship speak start stay suit support take use want work
""")
"""Verbs that take -s after a singular subject."""
PAST_VERBS = words("""
    ate beat became began bought brought built burnt came caught chose done drank drove fell flew found gave
    given gone got held hit kept left lost made met paid ran read rode rose said sat saw seen sent slept sold
    spent swam taken took used went woke won written wrote
""")

TAKES_A_COUNT = PAST_VERBS | words("""
    accepts add adding adds allow allows am are be been being bring buy buys carries contain contains cost
    costs cover covers create delete displaying do drink earn earns eat expect find fits gain get gets give
    gives had has have having here's hold holds i've include includes is it's keep last lasts leave lose make
    makes need needs offer offers owe owes pay reach receive redeem remove require requires reserve save
    saves see sell send sending serves show showing shows sleeps spend stay supports take takes that's
    there're there's they've totaling totalling use uses wait walk want wants was we've weighs were worth
    you're you've
""")
"""Verbs after which a number is a quantity."""
VERBS_AND_LABELS = words("""
    book cancel change check choose claim complete download export grade group import invite issue list order
    pack pick place plan print process put read refund rent request return run schedule select set ship stock
    transfer try type upload watch
""")
"""Verbs after "to" or "I"; elsewhere perhaps a name for the number: "Order 1 ships today"."""
REPORTING_VERBS = words("appears believe confirm found know like looks means note say says see seems think")

LABELS = words("""
    act aisle android apartment appendix apt article bay bed block booking building bus cabin carriage case
    category channel chapter class coach code column date day deck door episode exhibit exit extension figure
    flat flight floor form formula gate gen generation grade group highway hour id index invoice item junction
    lane lap lesson letter level line locker mark meeting model module month no nr number option order page
    paragraph part phase pier pin plan platform port position priority quarter question rank ranked rating
    release revision ring room round route row rule season seat section sector seed semester series session
    severity size speed sprint stage step suite table term terminal ticket tier time track train type unit v
    version vitamin volume ward week wing year zip zone
    versie kamer maat nummer stap dag lijn spoor hoofdstuk niveau optie pagina fase groep
    zimmer größe schritt stufe woche tag gleis linie kapitel seite raum
    chambre taille numéro étape semaine jour ligne quai chapitre salle niveau
    versión habitación talla número paso semana día línea nivel capítulo sala
    versione camera taglia numero livello versão quarto tamanho nível wersja pokój версия номер комната
""")
"""Before a number, these make it a name rather than a quantity: "room 1"."""

FUNCTION_WORDS = (
    PREPOSITIONS | DETERMINERS | PRONOUNS | MODALS | CLAUSE_OPENERS | ADVERBS
    | {*AUXILIARIES, *AUXILIARIES.values()}
    | words("and or nor which who whom whose where what how why be been please there here like")
)  # fmt: skip

NUMBER_WORDS = {
    word: number
    for number, word in enumerate((
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ))
}  # fmt: skip
