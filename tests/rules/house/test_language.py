"""What the language works out, and what it does to the world."""

from fractions import Fraction

import pytest

from tests.support.games import assert_sound, events_of
from tests.support.house_rules import doing, failures, game, read_by, values


def _told(expression, **sections):
    play = doing(f"tell(everyone, {expression})", **sections)
    return failures(play) or [event.text for event in events_of(play, "house.announced")]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("0.1 * 3 == 0.3", "yes"),
        ("[7 / 2, 7 // 2, -7 // 2, 7 % 4, 1 / 3 * 3]", "3.5, 3, -4, 3 and 1"),
        (
            "[round(2.5), round(-2.5), round(0.125, 2), floor(-0.5), ceil(0.1)]",
            "3, -3, 0.13, -1 and 1",
        ),
        ("[min(3, 1), max([3, 1]), abs(-2), sum([1, 2.5]), len('abc')]", "1, 3, 2, 3.5 and 3"),
        ("[1 < 2 <= 2, 1 < 2 < 2, not 0, any([]), all([])]", "yes, no, yes, no and yes"),
        ("0 or 'spare'", "spare"),
        ("'a' if turn == 2 else 'b' + 'c'", "bc"),
        ("[x * y for x in range(1, 3) for y in [10, 20] if x * y != 20]", "10 and 40"),
        ("f'{day}/{month}/{year}, {days} day'", "2/11/1812, 1 day"),
        ("[units[-1], units['LINE'].side, sides['Red'].units[0].place]", "Foe, Blue and E"),
        ("units['Line'].side == sides['Blue'] and 'line' in units", "yes"),
        ("[distance(units['Line'], 'D'), near('D', 1), neighbours('B')]", "3, Foe and A and C"),
        ("[places['B'].holder, places['A'].stock.nothing]", "nobody and 0"),
        ("[road_is_clear('A', 'D', 'Blue'), road_is_clear('A', 'E', 'Blue')]", "yes and no"),
        ("[hostile('Blue', units['Foe']), hostile('Blue', nobody)]", "yes and no"),
        ("[slowing['Rain'], slowing.clear, slowing[2], slowing['fog']]", "0.75, 1, 7 and 0"),
    ],
)
def test_an_expression(expression, text):
    assert _told(expression, values="{slowing: {clear: 1, rain: 0.75, 2: 7, default: 0}}") == [text]


@pytest.mark.parametrize(
    ("expression", "why"),
    [
        ("1 / 0", "it divides by zero"),
        ("'a' * 3", 'a figure is needed here, not the text "a"'),
        ("[1][1]", "a list of 1 has no item 1; the first is 0"),
        ("slowing['rian']", 'the table has no row "rian"; did you mean "rain"?'),
        ("units['Ghost']", 'there is no unit "Ghost"'),
        ("1000000000 * 1000000000 * 10", "a figure went past the limit of 10^18"),
        ("miles('A', 'C')", 'the map does not give the "miles" of the roads between them'),
        ("[[[1]]]", "a list may hold lists, but those may not hold more"),
        ("dice(f'd{turn}')", '"d1" is no throw; write it like d6, 2d6 or d100'),
    ],
)
def test_a_failure_is_told_with_its_line(expression, why):
    [failure] = _told(expression, values="{slowing: {rain: 1}}")
    where = f"line 5 of the scenario (tell(everyone, {expression}))"
    assert failure == f'The house rule "Test" failed at {where}: {why}'


@pytest.mark.parametrize(
    ("line", "strength"),
    [("-= 0.5", 999), ("-= 0.4", 1000), ("*= 0.9995", 999), ("+= 5", 1000), ("-= 2000", 0)],
)
def test_a_change_of_strength_is_rounded_and_kept_within_bounds(line, strength):
    assert doing(f"units['Line'].strength {line}").game.world.units["Line"].strength == strength


def test_stock_is_kept_within_bounds_and_to_nine_decimals():
    play = doing("""
        stock = sides['Blue'].stock
        stock.debt -= 5
        stock['gold'] = 2000000000
        stock.third = 1 / 3
    """)
    third = Fraction(333_333_333, 10**9)
    assert play.game.world.sides["Blue"].stock == {"gold": 10**9, "third": third}


def test_later_lines_see_what_earlier_ones_did_and_the_record_replays(tmp_path):
    play = doing("""
        line = units['Line']
        line.strength -= 600
        if line.strength < 500:
            mark(line, 'shaken')
            move(line, 'C')
        line.place.stock.grain += 30
        transfer('grain', 50, 'C', line)
        line.stats.mood = 'grim' if 'shaken' in line.status else 'gay'
        levy = add_unit('Levy', 'Blue', 'militia', 'C', 20)
        levy.stock.friends = len(places['C'].units)
        places['D'].holder = 'Red'
        add_marker('fort', 'Blue', 'C')
        add_marker('camp', 'Blue', 'C')
        remove_marker('camp', 'Blue', 'C')
        close_road('D', 'C')
    """)
    world = play.game.world
    line = world.units["Line"]
    assert (line.strength, line.at, line.status) == (400, "C", {"shaken"})
    assert (line.stock, line.traits, world.places["C"].has("grain")) == (
        {"grain": 30},
        {"mood": "grim"},
        0,
    )
    assert world.units["Levy"].stock == {"friends": 2}
    assert [world.places[name].holder for name in "CD"] == ["Blue", "Red"]
    assert [marker.kind for marker in world.markers] == ["fort"]
    assert ("C", "D") in world.closed_roads
    assert_sound(play, tmp_path)


def test_many_changes_of_one_figure_are_one_event():
    play = doing("for n in range(50):\n  sides['Blue'].stock.gold += n")
    assert [event.amount for event in events_of(play, "house.stock-changed")] == [1225]


def test_a_change_is_caused_by_its_roll_and_names_its_rule():
    play = game(
        "house-rules: {Cold snap: {at: end, for: units, roll: 2d6, do: unit.strength -= roll}}",
        dice=["cold-snap=3,4"],
    )
    roll, loss = [
        entry for entry in play.entries if entry.event.TYPE.startswith(("house", "dice.rolled"))
    ][:2]
    assert (roll.event.purpose, roll.event.faces) == ("cold-snap", (3, 4))
    assert (loss.event.rule, loss.event.roll, loss.event.lost, loss.cause) == (
        "Cold snap",
        7,
        7,
        roll.n,
    )


@pytest.mark.parametrize(("face", "word"), [(1, "low"), (3, "odd"), (4, "other"), (6, "high")])
def test_a_table_row_is_picked_by_the_roll(face, word):
    text = """
        values: {result: none}
        house-rules:
          Test:
            at: start
            roll: d6
            table:
              2-: result = "low"
              3, 5: result = "odd"
              6+: result = "high"
              else: result = "other"
    """
    assert values(game(text, dice=[str(face)])) == {"result": word}


def test_rules_run_by_moment_and_then_in_file_order():
    moments = ["end", "attrition", "supply", "battles", "movement", "start", "start"]
    rules = (f'R{n}: {{at: {at}, do: log += "{n}"}}' for n, at in enumerate(moments))
    play = game(f"values: {{log: x}}\nhouse-rules: {{{', '.join(rules)}}}")
    assert values(play) == {"log": "x5643210"}


def test_a_group_brings_its_units_place_and_side():
    units = "{One: &one {side: Blue, at: B, strength: 3, group: Corps}, Two: {<<: *one, at: C}}"
    rule = """{at: end, for: groups, do: 'tell(side, f"{group}: {group.strength} at {place}")'}"""
    play = game(f"house-rules: {{Muster: {rule}}}", units=units)
    assert "Corps: 6 at B" in read_by(play, "Blue")
    assert "Corps: 6 at B" not in read_by(play, "Red")


def test_a_failure_names_its_line_in_the_file_until_that_part_is_amended():
    text = """
        house-rules:
          Sums:
            at: end
            if: 1 / (turn - 1)
            pick: turn
            table:
              2-3: |

                pass
                tell(everyone, 1 / 0)
              else:
                - pass
                - tell(everyone, 2 / 0)
    """
    orders = "turn 3 umpire\nchange house rule Sums: if: 1 / (turn - 3)"
    play = game(text, orders, turns=4)
    assert [event.where for event in events_of(play, "house.failed")] == [
        "line 4 of the scenario (1 / (turn - 1))",
        "line 10 of the scenario (tell(everyone, 1 / 0))",
        'line 1 of "if" (1 / (turn - 3))',
        "line 13 of the scenario (tell(everyone, 2 / 0))",
    ]


def test_a_forbid_that_fails_lets_the_order_through_and_the_umpire_is_told():
    text = "house-rules: {Halt: {forbid: move, if: 1 / unit.stats.vigour, because: too tired}}"
    play = game(text, "turn 1 Blue\nmove Line to B")
    assert play.game.world.units["Line"].at == "B"
    assert '"Halt" failed for Line at line 1 of "if"' in read_by(play, "umpire")


def test_a_unit_that_is_moved_with_an_hour_arrives_in_the_briefing_and_does_not_defend():
    text = """house-rules: {Rush: {at: movement, do: 'move("Line", "E", 16)'}}"""
    briefing = read_by(game(text, rules="{marching: {}, battles: {mode: table}}"), "Blue")
    assert "Blue, from A, 16 hours into the turn: Line." in briefing
    assert "Red, on the field at the start: Foe." in briefing


def test_a_stat_that_a_built_in_rule_reads_stops_at_0():
    play = game(
        "house-rules: {Wear: {at: start, for: units, do: unit.stats.rof -= 3; unit.stats.z -= 3}}",
        map="{kind: table}",
        units="{Gun: {side: Blue, at: [1, 1], stats: {rof: 2, z: 2}}}",
        rules="[tabletop]",
    )
    assert play.game.world.units["Gun"].stats == {"rof": 0, "z": -1}
