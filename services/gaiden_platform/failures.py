"""The refusals that services share. Like the rules' own, they reach the player as a Failure."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from prometheus_client import Counter

from gaiden_engine.core.records import Invalid
from gaiden_engine.core.ruleset import Refused

FAULTS = Counter("gaiden_faults", "Errors of our own, each of which is logged with its traceback.")

logger = structlog.get_logger()


def busy() -> Refused:
    return Refused("busy", "The server is busy. Try again in a moment.")


@contextmanager
def busy_if_unreadable(id: str) -> Iterator[None]:
    """For data that is ours. If it does not fit, a later release made it, and a replica of that can serve."""
    try:
        yield
    except Invalid as error:
        logger.warning("unreadable by this release", id=id, error=str(error))
        raise busy() from None


def invalid(reason: str) -> Refused:
    return Refused("invalid", reason)


def not_found(what: str) -> Refused:
    """Also the answer for what belongs to someone else."""
    return Refused("not_found", f"There is no such {what}.")


def stale(what: str, version: int) -> Refused:
    return Refused("stale", f"The {what} is at version {version}.")


def unauthorized() -> Refused:
    return Refused("unauthorized", "You are not signed in.")


def refusal(error: BaseException) -> Refused:
    """What to tell the caller about an error. A fault of ours is logged, and its text kept back."""
    if isinstance(error, Refused):
        return error
    if isinstance(error, Invalid):
        return invalid(str(error))
    FAULTS.inc()
    logger.error("request failed", exc_info=error)
    return Refused("internal", "Something went wrong on the server.")
