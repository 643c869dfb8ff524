"""The English that may stand round an order without changing it, and that which gives pause."""

from campaign.orders.grammar.words import Wordings


def _each(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _counting(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


_COURTESY = "please | pls | plz | kindly"
_NOW = """now | at once | immediately | forthwith | right away | straight away | asap | today
    | this (turn|week|move|morning) | without delay | as soon as possible
    | at (dawn|first light|daybreak)"""
_WILL = "will | shall | must | should | (is|are|am) [hereby] [going|ordered|directed|instructed] to"
_COMPASS = """(north|south|east|west|northern|southern|eastern|western|northeast|northwest
    |southeast|southwest)"""
_WHICH = (
    f"(main|direct|shortest|quickest|fastest|nearest|high|best|good|paved|usual|same|{_COMPASS})"
)
_ROAD = "(road|route|way|highway|river|coast)"
_BY = "(by|along|on|down|up|via|use|take|follow)"

OPENINGS = Wordings(
    _COURTESY,
    _NOW,
    "ok | okay | (right|first|next) (,|:) | so | also | and | then",
    "firstly | secondly | finally | lastly | ps | p . s [.]",
    "meanwhile | in the meantime | as before | again | for now | for this turn | [my|new] order :",
    "my orders are [:] | that's all | that is all | sir | , | : | -",
)
"""Before an order."""

SPEAKERS = Wordings(
    "(i|we) [will|shall|hereby|am|are] | (i|we) (am|are) going to | i'll | we'll | i'm | we're",
    "(i|we) (want|wish|would like) to | (i'd|we'd) like to | (i'm|we're) going to | let's | let us",
)
"""Before its verb."""

COMMANDS = Wordings(
    "[i|we] (order|direct|instruct|command) | tell | have | let | get",
    "(i|we) (want|need|would like) | (i'd|we'd) like | order (for|to) | to | (i am|i'm) ordering",
)
"""Before the unit that is to act."""

AUXILIARIES = Wordings(
    _COURTESY,
    _NOW,
    f"[you] ({_WILL}) [be] | is | are | to [be] | (has|have|need) to | (has|have) orders to",
    "both | all | each | also | then | still | continue [to] | keep [on]",
    "order : | , | : | - | . | =",
    "(break|strike) camp and | turn (round|around|about) and | form up and",
)
"""Between the unit and its verb."""
WILL = Wordings(_WILL)
"""Those of them that show a line to be an order, whatever its verb."""

LIGHT_VERBS = Wordings(
    "(begin|start|commence|continue|resume) [to] | launch | make | conduct | carry out | do | open"
)
"""Before a verb that is used as a noun: `begin the siege of Riga`."""

REPORTING = Wordings("has | have | had | was | were | (has|have) been")
"""There too, when the umpire tells what happened."""

ASIDES = Wordings(
    _COURTESY,
    _NOW,
    ", | . | ! | - | : | thanks | thank you | many thanks | cheers | sir | that's all",
    "up | down | back | forward | ahead | over | across | onward | away | home",
    "straight | directly",
    "again | also | too | as well | instead | each | both | for now | for this turn",
    "for the (moment|present|time being) | as (planned|before|ordered|usual|agreed|discussed)",
    "at all costs | for the day | at (normal|usual) (pace|speed) | [at] speed [of]",
    "quickly | promptly | swiftly | rapidly | cautiously | carefully | in good order | urgent",
    "(with|at) (all|best|full) (speed|haste) | as (fast|quickly) as possible | post haste",
    "until further (orders|notice) | (and await|await|for) [further] (orders|instructions)",
    f"{_COMPASS} | (north|south) (east|west) | (north|south|east|west) ward",
    "northward | southward | eastward | westward | on foot | by land | locally",
    f"[the|{_BY}] {_WHICH} {_ROAD} | {_BY} {_ROAD}",
    "(to|and) (rest|refit|regroup|recover) there | to (rest|refit|regroup|scout|reconnoitre)",
    """[in order] to (cover|guard|secure|protect|screen|watch|defend)
        (flank|left flank|right flank|rear|bridge|crossing|ford|road|town|retreat|advance|it)""",
)
"""Anywhere after the verb. Parentheses are passed over too, but not what is in them."""

PURPOSES = Wordings("[in order] to (join|support|reinforce|cover|assist|relieve) | in support of")
"""An aside too, with a unit after it."""

LIKEWISE = Wordings(
    "likewise | ditto | too | also | as well | [will|to] (do (same|likewise)|follow suit) | same"
)
SO_DOES = Wordings("likewise | ditto | same for | (so|as) (do|will|shall)")
"""After a unit and before one, to repeat the last order for it."""

JOINERS = Wordings(
    "[,|;|.|!] [and|&] (then|thence|from there|afterwards) [on] | [,|;|.|!] (and|&|but) [also]",
    "[,] where (it|they|he) [will|shall] | [,] where (it is|they are) to",
    "(,|and) on | [,|;] (while|whilst) | , | ; | . | ! | / | +",
)

SEPARATORS = Wordings(
    "[,] (and|&) | , | + | plus | / | [,] (along|together) with | , with | accompanied by"
)
"""Between the items of a list."""

DETERMINERS = Wordings(
    "the | my | our | both [of] | all of | [the] (whole|entire) [of] | all the",
    "general | gen [.] | marshal | admiral | colonel | hms | unit | only | just",
)
"""Before the name of a unit."""

FORMATIONS = _each(
    "corps division brigade army men troops force forces column command fleet squadron"
)
"""After the name of a commander: `Ney's corps`."""

EVERYBODY = Wordings(
    "all [of] [my|our|the] [unit|troops|force|ship|formation] | every (unit|ship) | everyone",
    "everybody | everything | [the|my|our] (whole|entire) (army|force|fleet)",
)
THE_ARMY = Wordings("(the|my|our) (army|fleet)")
"""Everybody too, unless it is short for a name."""
THOSE = Wordings("[the|my|our] (units|troops|forces|ships)")
"""Only before a place: `the units at Kowno`."""
EVERY = Wordings("(all|both) [of] [the|my|our]")
THE_REST = Wordings(
    "[all] [the|my] (other|remaining) (unit|troops|force|ship) | [all] [the] others | all else",
    "[all] [the] (rest|remainder) [of army] | (everyone|everybody|everything) else",
)
EXCEPT = Wordings(
    "[,] (except [for]|but|save|bar|apart from|other than|excluding|less|minus|without)"
)
FOUND_AT = Wordings("[now|currently|presently] (at|in)")

LOCALITIES = Wordings(
    "the | [the] (town|city|village|port|fortress) of | hex | square | position",
    "[the|my|our] (depot|store|magazine) (at|in) | [the|my|our] garrison (of|at|in)",
)
"""Before the name of a place."""

ENEMY = Wordings("enemy [force|army|troop|position]")
"""Before where they are, which is then the place: `the enemy at Wilna`."""

MEASURES = Wordings(
    "[strength] point | strength | step | sp | man | men | figure | casualty | loss | replacement",
    "(ton|unit) of | of | point of | of its strength",
)
"""After a number."""

NUMBERS = _counting("""one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty""")
ORDINALS = _counting("""first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth""")

NEGATION = "this says what not to do"
HEDGES = {
    "this is a question": "? whether",
    NEGATION: """not no never don't dont won't can't cannot shouldn't mustn't isn't
        aren't doesn't didn't neither nor cancel belay disregard ignore""",
    "this depends on something": """if unless when whenever once provided providing assuming after
        before otherwise depending until""",
    "this is not definite": """may might could would can maybe perhaps possibly probably or either
        think thinking consider considering plan intend hope suggest propose""",
    "this is for another time": "later tomorrow next soon eventually",
    "this tells of the past": "was were had has did yesterday last ago already",
}
"""What to tell the writer of a line that is not obeyed, with the words that show it."""

HEDGING = frozenset(word for words in HEDGES.values() for word in words.split())

PASSED_IN_A_GUESS = HEDGING | {"do", "does", "be", "been", "have", "yet"}

SMALL_WORDS = HEDGING | _each("""i we you he she it they me us them a an the my our your its
    their his her this that there here and but then to of in on at by for from with via
    as is are be will shall must should do all up back now please""")
"""None of these is taken for a name, or for the whole of a short one."""
