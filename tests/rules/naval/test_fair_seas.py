"""At sea, nothing is gained by the length of a turn, the order of seats or the size of units."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.factories import UnitFactory, scenario
from tests.support.games import assert_sound, events_of, played

WEEK = 7 * 24
STATIONS = {"A": 0, "P": 130, "Q": 170, "R": 600, "S": 1100, "B": 5000}

pickets = st.lists(
    st.tuples(
        st.sampled_from("PQRS"),
        st.integers(1, 40),
        st.sampled_from(["fight", "evade"]),
        st.sampled_from([0, 0, 7, 21]),
    ),
    min_size=1,
    max_size=3,
)


def after_a_week(pickets, knots, hours=WEEK, sides=("Blue", "Red")):
    """A fleet of 400 sails from A for B, past pickets that lie at rest or come to meet it."""
    lanes = zip(STATIONS, list(STATIONS)[1:], strict=False)
    units = {"Fleet": UnitFactory(kind="battleship", strength=400, stats={"speed": 18})}
    orders = ["turn 1 Blue", f"sail Fleet to B at {knots} knots", "turn 1 Red"]
    for n, (at, strength, stance, speed) in enumerate(pickets):
        units[f"Boat {n}"] = UnitFactory(side="Red", kind="cruiser", at=at, strength=3 * strength)
        orders += [f"stance Boat {n} {stance}"]
        orders += [f"sail Boat {n} to A at {speed} knots"] if speed else []
    campaign = scenario(
        calendar={"turn": f"{hours} hours"},
        map={
            "places": {at: {"tags": ["sea"]} for at in STATIONS},
            "lanes": [{"from": a, "to": b, "miles": STATIONS[b] - STATIONS[a]} for a, b in lanes],
        },
        sides=list(sides),
        units=dict(sorted(units.items(), key=lambda each: sides.index(each[1]["side"]))),
        markers=[],
        rules=["coal", "battles"],
    )
    world = played(campaign, "\n".join(orders), WEEK // hours, dice=["6"]).game.world
    return {u.name: (miles_out(u.at), u.strength, u.has("coal")) for u in world.in_play()}


def miles_out(at):
    if isinstance(at, str):
        return STATIONS[at]
    start = STATIONS[at.start]
    return start + at.miles if start < STATIONS[at.to] else start - at.miles


@settings(max_examples=20)
@given(pickets, st.integers(8, 12))
def test_meetings_come_out_the_same_whatever_the_length_of_a_turn(pickets, knots):
    weekly = after_a_week(pickets, knots)
    assert weekly["Fleet"][0] > STATIONS["S"]
    assert after_a_week(pickets, knots, hours=24) == weekly
    assert after_a_week(pickets, knots, hours=7) == weekly


@settings(max_examples=15)
@given(pickets, st.integers(8, 12))
def test_the_order_of_seats_makes_no_difference(pickets, knots):
    assert after_a_week(pickets, knots, sides=("Red", "Blue")) == after_a_week(pickets, knots)


@settings(max_examples=10)
@given(st.lists(st.integers(1, 60), min_size=1, max_size=6))
def test_troops_at_sea_lose_as_many_however_they_are_divided(strengths):
    units = {f"Company {n}": UnitFactory(strength=men) for n, men in enumerate(strengths)}
    campaign = scenario(
        map={"places": {"A": {"tags": ["sea"]}}},
        units=units | {"Argo": UnitFactory(kind="transport", strength=1)},
        markers=[],
        rules={"sailing": {"voyage": 1}},
    )
    world = played(campaign, "turn 1 Blue\nembark all on Argo", 2).game.world
    assert sum(world.units[name].strength for name in units) == sum(strengths) * 9 // 10


def witnessed_by_green(orders):
    """Green sails from Mid with troops aboard. Blue and Red are each 100 miles from there."""
    places = {at: {"tags": ["sea"]} for at in ("Mid", "A", "B", "Far")}
    lanes = {"A": 100, "B": 100, "Far": 900}
    ship = {"kind": "cruiser", "strength": 10}
    campaign = scenario(
        calendar={"turn": "1 day"},
        map={
            "places": places,
            "lanes": [{"from": "Mid", "to": to, "miles": miles} for to, miles in lanes.items()],
        },
        sides=["Blue", "Red", "Green"],
        units={
            "Ajax": UnitFactory(at="A", **ship),
            "Brutus": UnitFactory(side="Red", at="B", **ship),
            "Argo": UnitFactory(side="Green", at="Mid", kind="transport", strength=1),
            "Marines": UnitFactory(side="Green", at="Mid"),
        },
        markers=[],
        rules=["coal", "battles", "fog"],
    )
    green = "turn 1 Green\nembark Marines on Argo\nsail Argo to Far\n"
    play = played(campaign, green + orders, 1, watched=True)
    seen = [entry.event for entry in play.entries if "Green" in entry.seen]
    return play, [event for event in seen if not event.TYPE.startswith(("turn.", "dice."))]


def test_a_ship_learns_nothing_of_a_meeting_in_the_place_that_she_has_left(tmp_path):
    play, seen = witnessed_by_green("turn 1 Blue\nsail Ajax to B\nturn 1 Red\nsail Brutus to A")
    [battle] = events_of(play, "battle.opened")
    assert set(battle.units) == {"Ajax", "Brutus"}
    assert [event.TYPE for event in seen].count("ship.sailed") == 1
    assert seen == witnessed_by_green("")[1]
    assert_sound(play, tmp_path)
