"""Playing games in memory, and the checks that every game must pass."""

from campaign.orders.file import read_orders
from campaign.record import archive
from campaign.record.aggregate import Campaign
from campaign.record.chain import entry_of
from campaign.record.verify import verify
from campaign.service.offline.audit import keep_books
from campaign.service.offline.dice_script import read_script
from campaign.service.offline.play import Play


class WatchedPlay(Play):
    """Fails as soon as the world differs from what its events alone have made."""

    _replayed = None

    def _keep(self, line, entry):
        super()._keep(line, entry)
        if self._replayed is None:
            self._replayed = Campaign.created(entry)
            return
        if game := getattr(self, "game", None):
            assert game.world == self._replayed.world, f"changed outside `apply`: {line.n}"
            in_play = [unit for unit in game.world.units.values() if unit.in_play]
            assert game.world.in_play() == in_play, f"a stale index: {line.n}"
        self._replayed.apply(entry_of(line))


def start(scenario, orders="", dice=(), watched=False, **options):
    sections = read_orders(orders, [seat.name for seat in scenario.seats])
    kind = WatchedPlay if watched else Play
    return kind(scenario, sections, script=read_script(dice, scenario), **options)


def played(scenario, orders="", turns=None, **options):
    play = start(scenario, orders, **options)
    list(play.turns(turns))
    return play


def events_of(play, kind=None):
    return [entry_of(line).event for line in play.lines if kind in (None, line.type)]


def save(play, path):
    path.write_bytes(b"".join(archive.write(play.finish())))
    return path


def assert_books_balance(lines):
    """Stock enters and leaves the world only by the flows that events declare."""
    books = keep_books(lines)
    assert books.ledger.faults == []
    assert all(unit.strength >= 0 for unit in books.campaign.world.units.values())


def assert_sound(play, folder):
    """The game replays to the same world, its books balance, and its archive verifies."""
    path = save(play, folder / "game.jsonl")
    assert archive.replay(archive.read(path)) == play.game.campaign
    assert_books_balance(play.lines)
    verification = verify(path)
    assert verification.ok, verification
    assert verification.rulings.verdict == "ok"
