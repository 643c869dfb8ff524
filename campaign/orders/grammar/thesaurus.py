"""Other words for those in the phrases. They go by the English, so house orders get them too."""

_ONWARD = "[on|out|off]"
_SEE = "(see|sight|spot|meet|encounter|contact|find)"
_THEY = "[you|they|it|we|he]"
_MESSAGE = "(dispatch|despatch|message|letter|note|courier|word|msg)"
_ROAD = "(road|route)"
_BATTLE = "[battle|fight|action]"

SYNONYMS = {
    "move": f"""(move|march|go|advance|proceed|head|push|press|ride|drive|walk|continue) {_ONWARD}
        | send | bring | take | shift | relocate | redeploy | deploy | travel | return | make way
        | (fall|pull|draw|turn|drop) back | pull out | withdraw | retire | retreat
        | set (out|off) | trot | mv | adv | pull | recall | rush | hasten | hurry | cross | transfer
        | dispatch | lead | (is|are) (ordered|directed|sent)
        | follow | (follow|take) road | withdrawal | movement | come | close (up|in) | reposition
        | start [out|off] | strike out | swing | gallop | carry on | (scout|probe) toward
        | manoeuvre | maneuver""",
    "follow": "follow | accompany | escort",
    "meet": """meet [up] [with] | join up with | link up with
        | join | rejoin | reinforce | support
        | (move|march|advance|go) to (join|rejoin|meet|reinforce|support)""",
    "and attack": "(and|to) (attack|engage|give battle) [enemy] [there]",
    "occupy": """(occupy|take|seize|capture) [and hold] | enter | reach | retake | assault | storm
        | (move|march|advance) to (attack|[and] occupy)
        | reinforce | attack [enemy at|enemy in]""",
    "assemble": """assemble | concentrate | gather | rendezvous | regroup | muster | mass | converge
        | post | station | deploy | form up | take [up] position""",
    "leave": "leave | quit | depart | evacuate | abandon",
    "hold": """(hold|keep|maintain) [current|present] (position|ground|station) | hold | stay
        | remain | (stand|hold) (fast|firm|still|pat) | stand [by|to|ground] | stay put
        | sit tight | halt | stop | wait | rest | camp | encamp | bivouac | keep | do nothing
        | (stay|remain) behind | (hold|defend) (line|town|city|village|bridge)
        | defend position | await [further] orders | rest and refit | anchor""",
    "no move": "no (move|movement)",
    "defend": "hold | defend | garrison | protect",
    "put": "put | keep | hold | leave | stay | remain | wait",
    "in reserve": "(in|into|as) reserve",
    "supply convoy": "[send|order|run] supply convoy",
    "supply train": "[send|order|run] supply train",
    "air supply": "[request|order|call for] air supply | airdrop",
    "rations": "ration | supplies | food | provisions",
    "forage": "forage [for food|for supplies] | live off (land|country) | (gather|collect) forage",
    "collect": "collect | pick up | take [on] | load [up]",
    "issue": "issue | distribute",
    "depot": "depot | store | magazine",
    "deposit": "deposit | drop [off] | unload | dump | store",
    "burn": "burn | destroy | torch | set fire to",
    "convoy": "convoy | shuttle | (convoy|shuttle|haul|ferry|run) (supplies|ration) | run convoy",
    "ambush": "[set|lay] ambush",
    "in place": """in (place|position|camp|port) | position | here | stationary | at home | idle
        | (in|at) (current|present) (position|location)
        | where (it|he|she|they|you|we) (is|are|stand)""",
    "force march": "(force|forced) march [for] | forcemarch",
    "by forced march": "[by|at|in|with|using|on] forced march",
    "sail": f"""(sail|steam|proceed|head|go|move|cruise) {_ONWARD} | set (sail|course) | send
        | return | put to sea | make way | withdraw | retire""",
    "to meet": "to (meet|join|rendezvous with)",
    "knots": "knot | kt | kts | kn",
    "coal": "coal | recoal | refuel | bunker | take [on] coal",
    "embark": "embark | board | load | go | put",
    "land": "land | disembark | unload | (go|put) ashore",
    "buy": "buy | purchase",
    "repair": "repair | refit | mend | fix",
    "bombard": "bombard | bombardment | shell | batter | cannonade",
    "barrage": "barrage | bombard | shell | fire (on|at)",
    "defensive barrage": "[turn|switch] defensive (barrage|fire)",
    "attack": "attack | assault | strike | storm",
    "besiege": "besiege | siege | invest",
    "assault": "assault | attack",
    "surrender": "surrender | yield | capitulate [at]",
    "summon": "summon | call (on|upon) | demand surrender of",
    "sally": "sally [out|forth]",
    "entrench": "entrench | dig in | fortify",
    "reserve": "reserve | (go|stay|remain|hold) (in|into) reserve",
    "retreat": "retreat | (fall|pull) back | withdraw | retire | flee | (driven|pushed) back",
    "fire": "fire | shoot | open fire",
    "engage": "engage | shoot | target",
    "resupply": "resupply | rearm | replenish",
    "exchange": "exchange | swap",
    "exchange ammunition": "(exchange|swap|share) (ammunition|ammo)",
    "manoeuvre": "manoeuvre | maneuver | no .",
    "spend": "spend | use | expend",
    "transfer": "transfer | give | hand [over] | pass | send | issue | move",
    "detach": "detach | split [off] | break off",
    "join": "join | rejoin | merge | combine",
    "assign": "assign | reassign | hand [over] | transfer | give",
    "stance": "[set|change] stance [of|for]",
    "evade": "evade | avoid (battle|combat|contact)",
    "fight": "[stand and] fight | (give|accept|offer) battle",
    "halt": "halt | stop",
    "until": "until | till",
    "if": "if | when | once | as soon as | on | upon | in case of | should",
    "enemy sighted": f"""enemy [is|are] (sighted|seen|spotted|met|encountered|found|in sight)
        | {_THEY} {_SEE} (enemy|any enemy) | {_THEY} [make] contact [with enemy] | enemy contact
        | contact is made | enemy (appear|(come|is) (in|into) (sight|view))""",
    "out of supply": f"{_THEY} [is|are|run|go] out of supply | unsupplied | supply run out",
    "losses": f"{_THEY} [take|suffer] (loss|casualty) | (loss|casualty) are taken",
    "ready": """[all] ready [to go|for turn|for next turn|for this turn]
        | [my|all] order [are] (complete|final|done|finished) | end of order
        | done for [this] turn""",
    "end turn": "(end|finish) [of] [my] (turn|go) | [my] turn [is] (over|done|end|complete)",
    "dispatch": f"[send] {_MESSAGE} | write",
    "write": f"""write | tell | inform | [say|reply|send] to | @ | dear | send
        | send (this|following) [message] to | [send] {_MESSAGE} [for]""",
    "message": f"[this] {_MESSAGE}",
    "umpire": f"""[to|ask|tell|dear] (umpire|gm|referee) | question
        | [send] ({_MESSAGE[1:-1]}|question|query) (to|for) (umpire|gm|referee)""",
    "on turn": "(on|in|for) turn",
    "cancel turn": "(cancel|drop|scrap) [all] [order for] turn",
    "tell": f"tell | inform | to | [send] {_MESSAGE} (to|for)",
    "result": "[battle] (result|outcome) [of battle] | battle",
    "win": f"""win {_BATTLE} | victorious | victory | prevail | (is|was) winner | hold field
        | carry day""",
    "beat": "beat | defeat | rout",
    "draw": "[is|was|end in|ended in] (draw|tie|stalemate) [battle] | [is|was] drawn [battle]",
    "winner": "winner [is|was] | victor | won by | (victory|win) (to|for|goes to)",
    "loses": "lose | suffer | take | loss",
    "casualties": "casualty | loss",
    "deduct": "deduct | subtract",
    "gains": "gain | receive | get | reinforced by",
    "under": "under [command of|order of]",
    "line of retreat": "line of retreat [is] [to|toward]",
    "place": "place | put | set | relocate | move | is [now]",
    "set": "set | change | correct | adjust",
    "give": "give | hand [over] | transfer",
    "close road": f"(close|block|cut|shut) {_ROAD}",
    "open road": f"(open|reopen|unblock|clear) {_ROAD}",
    "block": "close | block | cut | shut",
    "reopen": "open | reopen | unblock | clear",
    "closed": "[is] [now] (closed|blocked|cut|impassable)",
    "reopened": "[is] [now] (open|reopened)",
    "passes": "pass",
    "fails": "fail",
    "loyalty test": "loyalty [test|check|roll]",
    "roll": "roll | throw",
    "at table": "(at|on) (table|tabletop)",
    "by dice": "(by|with) dice | automatically",
    "settle": "settle | fight | resolve | decide",
}

MARKERS = {
    "to": "to | -> | into | onto | =",
    "toward": "toward | in direction of",
    "via": "via | by way of | through | thru | by | (passing|going) (through|by|via)",
    "from": "from | out of | off",
    "at": "at | in | on | upon | into | @",
    "in": "in | at | into",
    "on": "on | onto | on to | aboard | on board | into",
    "with": "with | using",
    "as": "as | named | called | to form | forming",
    "for": "for",
    "of": "of",
    "-": "- | to | /",
    "between": "between",
    "and": "and | &",
    "rolled": "rolled | roll | dice",
    "firing": "firing | with | using",
    "winner": SYNONYMS["winner"],
    "manoeuvre": SYNONYMS["manoeuvre"],
}
"""The words that say which blank comes next."""

HEADING_FOR = "to | -> | toward | on to | (destination|objective) [is|:]"
BOUND_FOR = f"{HEADING_FOR} | into | onto | on | upon | for | against | as far as | in direction of"
"""What may stand before a destination: without a verb, and with one."""

_JOURNEYS = (
    "leave {here} for {to}",
    "leave {here} to {to}",
    "{who} leave for {to}",
    "make for {to}",
    "aim for {to}",
    "{who} follow {friend} to {to}",
    "{who} meet {friend} at {to}",
)
PARAPHRASES = {
    "move": (
        *_JOURNEYS,
        "occupy {to} with {who}",
        "occupy to {to} with {who}",
        "assemble {who} at {to}",
    ),
    "sail": _JOURNEYS,
    "hold": (
        "hold {who} in place",
        "defend {here} with {who}",
        "leave {who} at {here}",
        "leave {who} in place",
        "{who} no move",
    ),
    "draw": (
        "draw {amount} rations for {who} from depot",
        "draw {amount} rations for {who} from {here}",
        "{who} collect {amount} rations [from {here}]",
        "issue {amount} rations to {who}",
    ),
    "leave": ("deposit {amount} rations at {place} [from {who}]",),
    "surrender": ("{place} surrender",),
    "sally": ("{place} sally",),
    "sortie": ("{place} sortie",),
    "land": ("put {who} ashore",),
    "force march": ("move {who} to {to} by forced march",),
    "halt": ("until {condition}",),
    "stance": ("{who} {stance}", "stance {who} to {stance}", "set {who} [stance] to {stance}"),
    "convoy": ("convoy {who} between {here} and {to}",),
    "loses": ("casualties {who} {lost}", "deduct {lost} from {who}"),
    "assign": ("put {who} under {seat}",),
    "retreat": ("{who} {when} retreat", "{who} line of retreat {place}"),
    "join": ("{who} join {to}",),
    "embark": ("{who} board {ship}",),
    "fire": ("engage {target} with {who}",),
    "detach": ("detach {strength} of {who} as {name}",),
    "dispatch": ("write {seat} [message]: {text}",),
    "result": (
        "{winner} win at {place}",
        "{winner} win of {place}",
        "{winner} beat {loser} at {place}",
        "winner {winner} at {place}",
        "result at {place} {winner} win",
        "result of {place} {winner} win",
        "result of {place} winner {winner}",
        "result of {place} draw",
        "draw at {place}",
    ),
    "set": ("set {item} of {holder} to {amount}", "{holder} has {amount} {item}"),
    "close road": (
        "close road between {start} and {end}",
        "road [from] {start} to {end} closed",
        "block {start} - {end} road",
    ),
    "open road": (
        "open road between {start} and {end}",
        "road [from] {start} to {end} reopened",
        "reopen {start} - {end} road",
    ),
}
"""Phrases that turn an order another way about, by the verb of one of its own.

`{who}` is the order's units, `{here}` is where the writer says that they are, and `{friend}` is
whom they go after. An order's `source` is `{here}`, unless the phrase has both. Each takes the
optional parts of the order's first phrase too.
"""

STAND_INS = {
    "move": {
        "move {who} to {to} and attack": ("attack", "fire"),
        "move {who} to {to} in reserve": ("reserve",),
    },
    "hold": {
        "{who} entrench": ("entrench", "dig", "fortify"),
        "put {who} in reserve": ("reserve",),
    },
}
"""More paraphrases, each for a game that has none of these words in a phrase of its own."""

SHORT_FORMS = {
    short: full
    for full, shorts in {
        "brigade": "bde bgde brig bgd",
        "division": "div divn",
        "regiment": "regt rgt reg rgmt",
        "battalion": "bn btn batt bttn",
        "company": "coy co",
        "squadron": "sqn sqdn sqd",
        "platoon": "pl plt",
        "battery": "bty btry",
        "troop": "tp",
        "group": "gp grp",
        "detachment": "det",
        "cavalry": "cav cavy",
        "infantry": "inf",
        "artillery": "art arty",
        "engineers": "eng engr engrs",
        "grenadiers": "gren grens",
        "guard": "gd",
        "guards": "gds",
        "light": "lt",
        "heavy": "hvy hy",
        "armored": "armd arm armoured",
        "airborne": "abn ab",
        "parachute": "para",
        "panzer": "pz",
        "kg": "kampfgruppe",
        "reserve": "res",
        "imperial": "imp",
        "hq": "headquarters",
        "st": "saint sankt",
        "fort": "ft",
        "mount": "mt",
        "and": "&",
    }.items()
    for short in shorts.split()
}
