"""Taking a seat's orders."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from campaign.errors import BadInput, OutOfDate, WrongPhase
from campaign.kernel.state.progress import Phase
from campaign.kernel.state.scenario import Scenario
from campaign.orders.execution import Verdict
from campaign.orders.json_form import to_line
from campaign.record.game import Game, standing
from campaign.rules.registry import rulebook
from campaign.service.host import Host


class Submission(NamedTuple):
    seat: str
    turn: int
    text: str
    salt: str = ""
    channel: str = "http"
    revisions: Container[str] | None = None
    """If given, the orders are taken only while the seat's revision is one of these."""


class Taken(NamedTuple):
    verdicts: list[Verdict]
    digest: str
    revision: int


def take_orders(host: Host, game: Game, orders: Submission) -> Taken:
    if orders.turn != game.world.turn or game.phase is not Phase.OPEN:
        raise WrongPhase(f"these orders are for turn {orders.turn}, but {standing(game.world)}")
    revision = game.campaign.revision(orders.seat)
    if orders.revisions is not None and str(revision) not in orders.revisions:
        raise OutOfDate(f"something has happened since; the revision is now {revision}")
    verdicts, digest = game.submit(
        orders.seat, orders.text, host.origin(orders.channel), orders.salt
    )
    return Taken(verdicts, digest, game.campaign.revision(orders.seat))


def orders_as_text(scenario: Scenario, orders: Iterable[Mapping[str, Any]]) -> str:
    """Orders in their JSON form, as the lines that they stand for."""
    kinds, lines = rulebook(scenario).orders, []
    for index, order in enumerate(orders):
        try:
            lines.append(to_line(order, kinds))
        except BadInput as error:
            raise BadInput(f"orders.{index}: {error}") from None
    return "\n".join(lines)
