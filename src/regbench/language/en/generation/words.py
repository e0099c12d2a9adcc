"""Classes of English words that a parse does not tell apart.

Verbs are listed by their base forms and nouns in the singular, in lower case unless they are names.
"""

from regbench.language.en import LANGUAGE


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(pair.split("+")) for pair in text.split())


# For each kind of entity, a name that the parser knows well, since a rare one would mislead it.
STAND_INS = {
    "person": "John",
    "organisation": "Microsoft",
    "place": "London",
    "thing": "Prozac",
    "unknown": LANGUAGE.names.neutral,
    "plural": "Republicans",
}


# Small words

CONJUNCTIONS = _words("although because if once so that though unless whereas whether while whilst")
CONJUNCTIONS_OR_PREPOSITIONS = _words("after as before cause like since than till until")
# After these, even the subject is no reflexive: "the door closed behind her".
PREPOSITIONS_OF_PLACE = _words(
    "above across after along alongside among amongst around before behind below beneath beside "
    "between beyond inside near opposite over past round through toward towards under within"
)
PREPOSITIONS_OF_NAMING = _words("as except including per unlike v v. versus via vs vs.")
# "Nor has X paid": the verb comes before its subject.
INVERTING = _words("hardly neither never nor only rarely scarcely seldom")
TIMES = _words(" ".join(LANGUAGE.months).lower()) | _words(
    "a.m. afternoon autumn century christmas day days decade decades easter evening friday "
    "half-time hour hours midnight minute minutes moment monday month months morning night noon "
    "p.m. pm quarter saturday season seasons seconds spring summer sunday term thursday time times "
    "tuesday wednesday week weekend weeks winter year years"
)
DIRECTIONS = _words("east home north overnight south west")
GREETINGS = _words("best dear hello hi kind yours")
# These hardly end a sentence, unlike "etc." and "Inc.".
ABBREVIATIONS = _words(
    "a.k.a abt aka approx appt assoc asst attn ca cf ch dept e.g eg esp est excl ext govt i.e ie "
    "incl inst mgr orig para pp prev re ref resp tel v viz vol vs w/o"
)

# Verbs

AUXILIARIES = _words("be can could do have may might must shall should will would")
VERBS_OF_SPEECH = _words(
    "add admit agree announce answer argue ask call claim comment conclude confirm continue cry "
    "declare demand enquire exclaim explain gasp inquire insist joke laugh murmur mutter note "
    "observe recall remark reply report respond say scream shout snap state stress suggest warn "
    "whisper wonder write yell"
)
VERBS_OF_DISCUSSION = _words(
    "add answer ask comment enquire explain inquire note observe propose query remark reply report "
    "respond suggest wonder"
)
# These can take a clause without "that". In "X said that he hopes", he is X.
VERBS_OF_MIND = VERBS_OF_SPEECH | _words(
    "accept acknowledge allege believe complain concede decide deny discover doubt estimate expect "
    "fear feel find guess hear hope imagine intend know learn maintain mean notice plan predict "
    "promise realise realize regret remember see suppose suspect tell testify think understand "
    "want wish"
)
VERBS_OF_PROOF = _words("ensure prove reveal rule show")
# Whatever does these is a person.
VERBS_OF_PEOPLE = (VERBS_OF_SPEECH - _words("continue suggest confirm report state call")) | _words(
    "accuse apologise apologize believe complain confess decide deny drink flee know marry nod "
    "phone plead promise punch refuse resign retire score sit smile speak stab stand steal swear "
    "talk tell testify thank think threaten walk want weep"
)
# Without an object, these are said of things: "the printer jammed".
VERBS_OF_THINGS = _words(
    "beep boil clog corrode drip erode evaporate flicker flood ignite jam leak "
    "malfunction melt overflow overheat reboot repair rot rust short-circuit unplug"
)
# Only a person or an organisation does these, so "it" is not taken for a product or a deal.
VERBS_OF_AGENTS = VERBS_OF_MIND | _words(
    "accuse acquire aim apologise apologize appeal appoint blame buy cut decline dismiss employ "
    "forecast found hire insure invest launch lose manufacture offer operate own pay post propose "
    "raise refuse reject seek sign spend sue supply thank welcome win"
)
# Hardly anyone does these to themselves, so their object is not their subject.
VERBS_DONE_TO_OTHERS = _words(
    "accompany arrest befriend caution charge contact convict discharge escort fetch follow greet "
    "inform interview invite jail join kiss marry meet mug notify phone question recall refer "
    "replace ring rob sack succeed summon thank visit warn welcome"
)
# Whatever has these done to it, or is spoken "to" or "with", is a person.
VERBS_DONE_TO_PEOPLE = _words(
    "accuse apologise apologize argue arrest ask assault befriend bully chat congratulate consult "
    "convict employ foul greet harass hire hug inform interview jail kiss marry meet mug murder "
    "outsprint persuade phone plead punch rob sack shout speak stab talk tell thank whisper"
)
VERBS_OF_BEING = _words("appear be become remain seem stay")
VERBS_OF_NAMING = _words(
    "baptise baptize brand call christen dub entitle label name nickname rebrand rename spell "
    "style term title"
)
VERBS_WITH_TWO_OBJECTS = _words(
    "advise appoint ask assure award bring buy charge convince cost declare deny earn elect fine "
    "give grant hand inform leave lend make notify offer owe pay persuade prescribe proclaim "
    "promise remind sell send show teach tell warn win wish"
)
# "Let X go", "had X arrested": the verb after their object has no tense.
VERBS_BEFORE_SMALL_CLAUSES = _words(
    "feel find get have hear help keep leave let make notice see want watch"
)
VERBS_BEFORE_THEIR_SUBJECTS = _words("arrive come emerge enter go lie live rise sit stand step")
VERBS_BEFORE_OF_OR_FROM = _words(
    "accuse acquit ban bar clear convict cure deprive free inform keep notify prevent protect "
    "release relieve remind remove rob save stop strip suspect warn"
)
# "We ask that X review it": the verb after these shows no number.
VERBS_OF_DEMANDING = _words(
    "ask demand direct insist move order propose recommend request require resolve suggest urge"
)
# In "Y told X to wash" it is X who washes, but not in "Y visited X to wash".
VERBS_OF_URGING = _words(
    "advise allow ask beg cause challenge compel convince count direct employ empower enable "
    "encourage expect force get help hire inspire instruct invite lead leave motivate oblige order "
    "permit persuade plead press pressure prompt rely remind require teach tell tempt train trust "
    "urge want warn"
)
# In "X won, making him rich", it is the win that does so.
VERBS_OF_CAUSING = _words(
    "allow bring cause cost earn enable force give lead leave make prompt put win"
)
# "Took it with her", never "with herself".
VERBS_OF_CARRYING = _words("bring carry drag have keep take")
# "X took a stick to defend herself" and "X's habit of hurting herself" are about what X does; "X
# foiled a plot to kill her" is not.
OF_OWN_PURPOSE = _words(
    "ability aim borrow build buy carry confidence courage desire difficulty do get grab habit "
    "have help history inability intention keep learn make need refusal reluctance sell spend take "
    "tendency thoughts trouble urge use wear willingness wish work"
)
# Whoever has or is given one of these does what follows: "had no chance to defend herself".
CHANCES = _words("chance freedom occasion opportunity position right time")
# In "opened the tin to make X a meal" the subject does so, unless the noun is one of the plans.
VERBS_OF_SERVING = _words("buy cook fetch find fix get make pour")
PLANS = _words(
    "agreement attempt bid campaign decision effort idea instruction move offer order plan plot "
    "promise proposal request scheme"
)
# "Found he agreed", but "found himself stranded": after "find", these are no participles.
VERBS_OF_STATE = VERBS_OF_MIND | _words("belong care like need seem struggle tend")
# Nobody does these to another person, so they take a reflexive even where the doer is unclear.
REFLEXIVE_VERBS = _words(
    "absent apply assert avail behave busy compose distance enjoy exert express ingratiate pace "
    "perjure pride"
)
# These are taken to be reflexive unless the sentence has someone else to do them.
OFTEN_REFLEXIVE_VERBS = _words("believe disguise excuse organise organize push represent steady")
PHRASES_BEFORE_REFLEXIVES = _pairs(
    "appear+as be+beside bring+on bring+upon feature+as look+after star+as take+upon"
)
PHRASES_BEFORE_PLAIN_PRONOUNS = _pairs("appear+to glance+about look+about occur+to seem+to")
# In "Y thanked X for her work", the work is X's.
PHRASES_OF_THE_OBJECTS_OWN = _pairs(
    "admire+for ask+about assist+with question+about warn+about commend+for compliment+for "
    "compliment+on condemn+for congratulate+for "
    "congratulate+on criticise+for criticize+for cure+of deprive+of fine+for forgive+for help+with "
    "jail+for mock+for praise+for punish+for relieve+of reward+for rob+of strip+of thank+for"
)
# What is said with these is likely to be about the person under discussion.
VERBS_OF_BLAME = _words(
    "accuse arrest assault attack ban blame catch charge cheat condemn confess convict criticise "
    "criticize defend die dismiss fire jail kill lie plead praise question sack sentence steal "
    "suspend"
)
# In "X beat Y to win her first title", the title is X's.
VERBS_OF_ACHIEVING = _words("book claim clinch complete earn reach retain seal secure win")
# "Looked at Askel" and "faith in Askel" are about no place.
BEFORE_PEOPLE_WITH_IN_OR_AT = _words(
    "aim belief believe confide confidence faith fire glance interest interested lash laugh look "
    "lunge nod point scream shoot shout sit smile snap spit stand stare swear swing throw trust "
    "wave yell"
)

# Nouns

MEN = _words(
    "barman boy boyfriend brother brother-in-law businessman dad doorman duke ex-husband father "
    "father-in-law fiancé fireman gentleman godfather grandad granddad grandfather grandpa "
    "grandson groom gunman guy half-brother headmaster husband king lad lord male man monk nephew "
    "policeman postman prince salesman son son-in-law spokesman stepbrother stepdad stepfather "
    "stepson uncle widower"
)
WOMEN = _words(
    "actress aunt bride businesswoman chairwoman daughter daughter-in-law duchess ex-wife female "
    "fiancée girl girlfriend godmother granddaughter grandma grandmother granny half-sister lady "
    "mom mother mother-in-law mum niece nun policewoman princess queen sister sister-in-law "
    "spokeswoman stepdaughter stepmother stepsister waitress widow wife woman"
)
RELATIONS = _words(
    "aunt brother brothers cousin daughter daughters father granddaughter grandfather grandmother "
    "grandson husband mother nephew niece sister sisters son sons twin uncle widow wife"
)
# What WordNet lacks, or knows first in another sense.
MORE_PEOPLE = _words(
    "accused agent anaesthetist blogger builder carer caseworker centre-back ceo cfo chair cio "
    "ciso cleaner co-defendant co-founder co-worker coo cto debutant deceased dj full-back "
    "goalscorer gp hanger-on head human individual kc midfielder model mp neighbour other "
    "passer-by person physio pm podcaster pt qc recruit replacement rn runner-up scorer signing "
    "somebody someone source star substitute svp team-mate toddler vp whoever youngster"
)
ANIMALS = _words("bull cat colt cow dog filly foal horse kitten mare pet pony puppy stallion")
OFTEN_PEOPLE = ANIMALS | _words(
    "ace anchor body bomber contact entrant favorite favourite figure flanker forward grad great "
    "holder import kin local lock locum lookout medic national opener postdoc prop prospect reg "
    "regular seed shooter signatory silk starter stranger talent teen temp veteran wing youth"
)
# "The van fled" and "the first violin came in late" are about people.
PEOPLE_IF_THEY_ACT = _words(
    "bass bassoon bus cap car cello clarinet flute helmet horn jersey lorry motorbike motorcycle "
    "oboe shirt suit taxi trombone truck trumpet uniform van vehicle viola violin"
)
PEOPLE_UNLESS_OWNED = _words("body chair character figure head ward youth")
PHRASES_FOR_PEOPLE = _pairs(
    "au+pair big+name guilty+party injured+party innocent+party interested+party new+face old+hand "
    "opposing+party opposite+number other+party responsible+party shift+lead team+lead third+party"
)
ADJECTIVES_FOR_PEOPLE = _words(
    "accused deceased elder eldest former latter oldest other younger youngest"
)
DOCUMENTS = _words(
    "article book contract document email file form law letter log message note notice paper "
    "policy poll record report review rule sign statement study survey website"
)
# These can be people in WordNet, or seem to act like them, but hardly are.
NOT_PEOPLE = DOCUMENTS | _words(
    "ace appointment arrival ball better birth card case charge computer control date difference "
    "double end equal face factor failure foot great hand have heavy hit honey image influence "
    "issue life light living machine match material miss modern monitor name national natural "
    "nature page pain party plant power presence regular religious role screw self shot skin "
    "shower spirit story success sun tackle threat time tough truth type voice"
)
GROUPS_OF_PEOPLE = _words(
    "audience couple crew crowd family jury others pair people police public side staff team"
)
# "X told the officer that he had lied" is about X.
LISTENERS = _words(
    "afp ap bbc bench bloomberg cnbc cnn constable coroner court detective doctor inspector "
    "interviewer investigator journalist judge magistrate nurse officer paramedic presenter "
    "reporter reuters tribunal"
)
# So is "X said that he was sorry".
FEELINGS = _words(
    "aware choice comment concerned confident delighted disappointed doubt glad grateful happy "
    "honored honoured idea plans pleased proud saddened satisfied shocked sorry sure surprised "
    "thrilled unable unaware worried"
)
# One can lose another's keys, but only one's own temper.
ONLY_ONES_OWN = _words(
    "appetite balance best breath career composure debut duty eyebrow footing hardest nerve "
    "resignation temper throat tongue utmost"
)
# "A picture of herself", but "a friend of hers".
LIKENESSES = _words(
    "bust drawing figure image likeness painting photo photograph photos picture pictures portrait "
    "selfie statue version video"
)
# "Its profits" are a company's, and no product's.
OF_ORGANISATIONS = _words(
    "board costs debts earnings forecast headquarters loss losses plans policy profit profits "
    "reports results revenue revenues sales shares staff statement turnover workforce"
)
TEAMS = _words("band club duo side squad team")
ORGANISATIONS = TEAMS | _words(
    "agency airline army association athletic authority bank bidder board brand broadcaster "
    "business buyer chain charity client college commission committee company competitor congress "
    "consultancy contractor corporation council court customer department division employer fc "
    "firm foundation fund government group holdings hospital industries institute institution "
    "insurer labs lender maker manufacturer ministry motors navy newspaper operator org "
    "organisation organization owner parent parliament partners party publisher regulator retailer "
    "rival rovers school senate society start-up startup subsidiary supplier systems technologies "
    "tribunal trust union unit united university vendor venture wanderers watchdog"
)
PLACES = _words(
    "airport apartment avenue bay beach borough branch bridge building capital castle center "
    "centre church city clinic colony cottage country county district duchy estate facility "
    "factory farm forest gpe hall harbor harbour hill home hotel house island kingdom lake lane "
    "loc location mill mine mountain municipality museum ocean office parish park place plant port "
    "province pub realm region republic restaurant river road sea shop site square stadium state "
    "station store street territory town valley venue village warehouse"
)
THINGS = _words(
    "abstract act agreement aircraft album algorithm animal app artwork award beer boat book car "
    "case-law chemical compound concept constant contract course currency database dataset date "
    "device disease dish document drug earthquake enzyme event exhibition festival film food game "
    "gene hurricane language laptop law machine medication medicine method movie novel object "
    "opera other package painting phone plan plane planet platform play poem policy prize "
    "procedure product program programme project property protein report rocket satellite scheme "
    "sculpture series server service ship show software song storm substance system tanker "
    "technology thing time tool tournament train treatment vaccine vehicle vessel virus website "
    "wine work yacht"
)

# Names

ABBREVIATED_TITLES = _words(
    "adm atty capt cllr cmdr col cpl det dr fr gen gov hon insp lt maj messrs mlle mme mr mrs ms "
    "mt mx pres prof pte rep rev revd rt sen sgt st supt"
)
MALE_TITLES = LANGUAGE.names.male_titles | _words("baron brother count earl fr pope")
FEMALE_TITLES = LANGUAGE.names.female_titles | _words(
    "baroness countess madam madame mademoiselle mlle mme mother sister"
)
# "Sir Tom", never "Sir Brack".
TITLES_OF_GIVEN_NAMES = _words(
    "aunt auntie brother dame duchess duke emperor empress king lady mother pope prince princess "
    "queen saint sheikh sir sister st sultan tsar uncle"
)
# These go only with a whole name: never "the Hon. Leith".
STYLES = _words(
    "excellency her highness his hon honor honorable honour honourable hrh most rev revd reverend "
    "right royal rt the ven venerable very worship worshipful"
)
TITLES = _words(
    "admiral archbishop canon cardinal coach colonel commander constable corporal councillor dc "
    "dci detective di doctor ds imam inspector lieutenant major nurse officer pc private rabbi "
    "sergeant superintendent"
).union(
    LANGUAGE.names.titles, ABBREVIATED_TITLES, MALE_TITLES, FEMALE_TITLES, TITLES_OF_GIVEN_NAMES
)
# These begin a surname of several words.
PARTICLES = LANGUAGE.names.particles | _words(
    "abu bar bat ben das della den do dos el ibn mac ni nic saint san santa st ten ter ó"
)
GENERATIONS = _words("ii iii jr junior senior sr")
# "Struggling X lost" and "they beat leaders X": these describe the name that follows.
BEFORE_NAMES = _words(
    "a acting ageing aging ailing an beaming booming charming dear defending departing dying even "
    "favourites giants grieving holders hosts incoming leaders leading little loving minnows "
    "missing neighboring neighbouring old outgoing poor presiding promising reigning retiring "
    "returning rising rivals serving sitting smiling strugglers struggling surviving the visiting "
    "weeping young"
)
BEFORE_WHOLE_NAMES = _pairs(
    "born christened i+, identified+as known+as name name+is name+to name+was née renamed we+,"
)
NAMES_OF_EITHER_GENDER = _words(
    "Alex Ali Andrea Ashley Billie Charlie Chris Danny Drew Frankie Hilary Jamie Jan Jean Jo "
    "Jordan Kim Lee Lesley Leslie Max Morgan Nicola Pat Robin Sam Sasha Taylor Terry Toni"
)
# Korean, Vietnamese and Cantonese surnames, which come first.
LEADING_SURNAMES = _words(
    "Ahn Ai Ban Bui Chan Cho Choi Dang Do Goh Hoang Jang Jung Kim Kwon Lam Le Lee Lim Moon Ng Ngo "
    "Nguyen Oh Ong Park Pham Phan Seo Shin Son Teo Tran Vo Vu Wong Yoon"
)
