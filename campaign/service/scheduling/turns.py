"""Closing a turn, and resolving it exactly once."""

import logging
import time
from contextlib import nullcontext
from datetime import datetime

from campaign.errors import StoreError, WrongPhase
from campaign.kernel.lifecycle.announcements import TurnHeld
from campaign.kernel.state.progress import Phase
from campaign.record.game import Game, standing
from campaign.service.host import Host, UnitOfWork
from campaign.service.processor_shares import Payer
from campaign.service.scheduling.deadlines import open_turn
from campaign.service.umpire.rewind import enter_kept_results

_SECONDS_TO_SWEEP = 2
_MOST_CLAIMS = 4
"""A turn that has outlasted or killed so many workers is given to no more."""

_log = logging.getLogger("sutler.turns")


def close_turn(host: Host, name: str, turn: int, token: str | None = None) -> None:
    host.change(name, lambda game: close(game, turn), token)


def close(game: UnitOfWork, turn: int) -> None:
    """Close a turn to orders, or try a paused one again. Asking twice does no more than once."""
    if not 1 <= turn <= game.world.turn:
        raise WrongPhase(f"turn {turn} cannot be resolved: {standing(game.world)}")
    game.check_fork_quota()
    if turn == game.world.turn and game.phase is Phase.OPEN:
        game.close()
    elif turn == game.world.turn and game.phase is Phase.PAUSED:
        game.resume()


def publish(game: Game, turn: int, now: datetime) -> None:
    """Let the seats see a turn that was held for review, and open the next."""
    if not 1 <= turn <= game.world.completed:
        raise WrongPhase(f"turn {turn} has not been resolved: {standing(game.world)}")
    if turn == game.world.completed and game.world.timetable.held:
        game.publish()
        if game.phase is Phase.BETWEEN:
            open_turn(game, now)


def resolve_if_closed(host: Host, name: str) -> None:
    """A worker's whole job. Of any number that try at once, the store lets one succeed."""

    def resolve(game: UnitOfWork) -> None:
        if game.phase is not Phase.CLOSED:
            return
        game.resolve()
        enter_kept_results(host, game)
        if game.phase is Phase.CLOSED:
            game.resolve()
        is_over = game.world.completed == game.world.turn
        if is_over and game.world.timetable.schedule.review:
            game.announce(TurnHeld())
        elif is_over and not game.world.ended:
            open_turn(game, host.clock())

    def note_failure(game: Game) -> None:
        if game.phase is Phase.CLOSED:
            game.note_failure()

    owner = host.quotas.owner_of(name)
    try:
        with host.shares.charged_to(Payer(owner)) if owner else nullcontext():
            host.change(name, resolve)
    except StoreError:
        raise  # The turn is not at fault, and the next sweep brings it round again.
    except Exception:
        _log.exception("A turn of campaign %s could not be resolved", name)
        host.change(name, note_failure)


class ClosedTurns:
    """Shares out the turns that wait for a worker, whatever the queue has lost or repeated."""

    def __init__(self, host: Host, *, of_forks: bool = False) -> None:
        """Forks have a worker of their own, so that no live turn waits behind one."""
        self._host, self._of_forks = host, of_forks

    def resolve_next(self, name: str | None = None) -> bool:
        """Resolve this campaign's turn, or the oldest, if there is one that no other worker has."""
        host = self._host
        if (claim := host.jobs.claim_turn(host.clock(), name, self._of_forks)) is None:
            return False
        began = time.monotonic()
        try:
            if claim.tries > _MOST_CLAIMS:
                _log.error("No worker lives to finish the turn of campaign %s", claim.campaign)
                host.change(claim.campaign, _give_up)
            else:
                resolve_if_closed(host, claim.campaign)
                seconds = round(time.monotonic() - began, 3)
                _log.info("Took up a turn", extra={"campaign": claim.campaign, "seconds": seconds})
        except StoreError:
            raise
        except Exception as error:
            _log.exception("Campaign %s has been set aside", claim.campaign)
            host.jobs.fail(claim, f"its turn was not resolved ({type(error).__name__})")
        return True

    def sweep(self) -> None:
        """A longer backlog waits for the next sweep, so that the worker can be stopped."""
        end = time.monotonic() + _SECONDS_TO_SWEEP
        while time.monotonic() < end and self.resolve_next():
            pass


def _give_up(game: Game) -> None:
    while game.phase is Phase.CLOSED:
        game.note_failure()
