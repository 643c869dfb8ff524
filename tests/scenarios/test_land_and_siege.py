"""The land and siege rules as a whole: their clocks, their odds, and their scenarios."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.orders.events import Origin
from campaign.scenario.loader import load
from campaign.service.offline.play import Play
from campaign.views.standing_orders import standing_orders
from tests.support.factories import UnitFactory, scenario
from tests.support.games import assert_sound, events_of, played, start
from tests.support.soak import IS_SOAK, seeds

TRIALS = 20_000
SCENARIOS = ("shenandoah-1864", "stanwix-1777", "harfleur-1415", "peninsula-1810")


def sieges(count, turn, options, stores=None, strength=50):
    """So many fortresses, each held by Red and besieged by Blue from the start."""
    stock = {} if stores is None else {"stores": stores}
    fortress = {"tags": ["fortress"], "holder": "Red", "status": ["besieged"], "stock": stock}
    names = [f"Fort {n}" for n in range(count)]
    return scenario(
        calendar={"turn": turn},
        map={"places": dict.fromkeys(names, fortress)},
        units={
            f"{side} at {name}": UnitFactory(side=side, at=name, strength=strength)
            for name in names
            for side in ("Blue", "Red")
        },
        markers=[],
        rules={"siege": options},
    )


def assert_share(what, count, trials, chance):
    """Within four standard deviations, which fair dice miss about once in 16,000 seeds."""
    print(f"{what}: {count} of {trials}, against {trials * chance:.0f}")
    assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


@settings(max_examples=12)
@given(
    weeks=st.integers(1, 9),
    stores=st.integers(1, 70),
    month=st.integers(3, 30),
    faces=st.lists(st.integers(1, 10), min_size=1, max_size=5),
)
def test_a_siege_runs_alike_in_turns_of_six_hours_a_day_and_a_week(weeks, stores, month, faces):
    options, dice = {"month": month, "when-empty": "starve"}, [",".join(map(str, faces))]
    strengths = []
    for hours in (6, 24, 168):
        play = start(sieges(1, f"{hours} hours", options, stores, 200), dice=dice)
        rolled_in, weekly = [], []
        for turn in play.turns(weeks * 168 // hours):
            world, day = play.game.world, Fraction(turn * hours, 24)
            assert world.places["Fort 0"].has("stores") == max(stores - day, 0)
            rolled_in += [turn for e in play.entries if e.event.TYPE == "dice.rolled"]
            if day % 7 == 0:
                weekly.append([unit.strength for unit in world.units.values()])
        due = range(month, weeks * 7 + 1, month)
        assert [event.day for event in events_of(play, "siege.month-passed")] == list(due)
        assert rolled_in == [-(-day * 24 // hours) for day in due for _ in ("Blue", "Red")]
        strengths.append(weekly)
    assert strengths[0] == strengths[1] == strengths[2]


@pytest.mark.parametrize("hours", [6, 24, 168])
def test_a_forced_march_rolls_at_the_end_of_each_week_however_it_is_split(hours):
    march = scenario(
        calendar={"turn": f"{hours} hours"},
        map={"places": ["A", "B"], "roads": [{"from": "A", "to": "B", "cost": 1000}]},
        units={"Line": UnitFactory()},
        markers=[],
        rules=["forced-march"],
    )
    play = played(march, "turn 1 Blue\nforce march Line to B", 3 * 168 // hours, dice=["5"])
    days = [line.turn * hours / 24 for line in play.lines if line.type == "dice.rolled"]
    assert days == [7, 14, 21]


def test_standing_orders_are_restated_as_they_could_be_written():
    fortress = {"tags": ["fortress"], "holder": "Red"}
    setting = scenario(
        map={
            "places": {name: {} for name in "ABCDEF"} | {"G": fortress},
            "roads": [list("ABCDEFG"), ["C", "G"]],
        },
        units={name: UnitFactory() for name in ("Line", "Guard", "Levy")},
        markers=[],
        rules=["siege", "forced-march", "victuals"],
    )
    sheet = "force march Line to G via E\nmove Guard to G\nbesiege G\nhold Levy\npay Levy, Line"
    play = played(setting, f"turn 1 Blue\n{sheet}", dice=["5"])
    assert standing_orders(play.view("Blue")) == [
        "force march Line to G via D, E, F",
        "besiege G",
        "move Guard to G",
        "hold Levy",
        "pay Levy, Line",
    ]


def test_a_table_battle_that_is_settled_by_dice_rolls_the_loyalty_tests_not_yet_entered():
    """The retinue is paid and the gun passes at the table, so 8 meet 4."""
    ours = {"Mercenaries": "mercenary", "Gun": "artillery", "Retinue": "retinue"}
    setting = scenario(
        sides={side: {"stock": {"victuals": 1}} for side in ("Blue", "Red")},
        units={name: UnitFactory(kind=kind, strength=4) for name, kind in ours.items()}
        | {"Foe": UnitFactory(side="Red", strength=4)},
        markers=[],
        rules={"victuals": {"mode": "table"}},
    )
    play = played(setting, turns=1, dice=["loyalty=3", "battle=6"])
    play.game.rule("Gun passes its loyalty test\nsettle A by dice", "no time", Origin("file"))
    tests = [(test.unit, test.passed) for test in events_of(play, "loyalty.tested")]
    assert tests == [("Gun", True), ("Mercenaries", False)]
    assert events_of(play, "battle.resolved")[0].why == "at 2 to 1 Blue needed 2 and rolled 6"


def test_disease_costs_each_camp_what_the_odds_say():
    """After the first month both subtract 1: a 1 loses 2 elements, and a 2 loses 1."""
    play = played(sieges(1, f"{TRIALS + 1} days", {"month": 1}, 10**6, 10**6), turns=1)
    events = events_of(play)
    months = [n for n, event in enumerate(events) if event.TYPE == "siege.month-passed"][1:]
    losses = Counter((e.unit, e.lost) for e in events[months[0] :] if e.TYPE == "unit.sickened")
    assert len(months) == TRIALS
    assert sorted(losses) == [(f"{s} at Fort 0", lost) for s in ("Blue", "Red") for lost in (1, 2)]
    for (unit, lost), count in sorted(losses.items()):
        assert_share(f"{unit} loses {lost}", count, TRIALS, 1 / 10)


def test_in_the_first_month_the_besieged_lose_only_on_a_one():
    count = 1000
    play = played(sieges(count, "4 weeks", {}), turns=1)
    left = Counter((unit.side, unit.strength) for unit in play.game.world.units.values())
    assert sorted(left) == [("Blue", 48), ("Blue", 49), ("Blue", 50), ("Red", 49), ("Red", 50)]
    for outcome in (("Blue", 48), ("Blue", 49), ("Red", 49)):
        assert_share(f"first month, {outcome}", left[outcome], count, 1 / 10)


def test_one_element_in_ten_straggles():
    units = {f"Line {n}": UnitFactory(strength=TRIALS // 20) for n in range(20)}
    march = scenario(units=units, markers=[], rules=["forced-march"])
    world = played(march, "turn 1 Blue\nforce march all to C").game.world
    stragglers = sum(unit.has("stragglers") for unit in world.units.values())
    assert sum(unit.strength for unit in world.units.values()) == TRIALS - stragglers
    assert_share("stragglers", stragglers, TRIALS, 1 / 10)


def test_a_gathering_yields_two_dice():
    """Of 36 throws, one makes 2, two make 3, and so on to six that make 7, and down again."""
    sheet = "gather victuals\n" * (TRIALS // 4)
    orders = "".join(f"turn {turn} {side}\n{sheet}" for turn in (1, 2) for side in ("Blue", "Red"))
    play = played(scenario(markers=[], rules={"victuals": {"actions": TRIALS}}), orders)
    yields = Counter(event.amount for event in events_of(play, "victuals.gathered"))
    assert yields.total() == TRIALS
    for total in range(2, 13):
        assert_share(f"{total} victuals", yields[total], TRIALS, (6 - abs(total - 7)) / 36)
    purses = sum(side.has("victuals") for side in play.game.world.sides.values())
    assert purses == sum(yields.elements())


@pytest.mark.parametrize("name", SCENARIOS)
def test_bots_play_each_scenario_soundly_and_either_side_can_win(name, tmp_path):
    setting, winners = load(name).scenario, set()
    for seed in seeds(few=1):
        play = Play(setting, bots=True, seed=seed)
        list(play.turns())
        assert play.game.world.ended, seed
        assert_sound(play, tmp_path)
        winners.add(play.game.world.winner)
    if IS_SOAK:
        assert winners >= {side.name for side in setting.sides}


def test_bots_bring_forage_by_sea_to_the_army_at_lisbon():
    play = played(load("peninsula-1810").scenario, turns=4, bots=True)
    cargoes = [(e.source.name, e.to.name, e.amount) for e in events_of(play, "stock.transferred")]
    landed = [amount for *ends, amount in cargoes if ends == ["Victuallers", "Lisbon"]]
    assert len(landed) == 2
    assert all(amount > 400 for amount in landed)
