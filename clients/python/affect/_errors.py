import logging
from collections.abc import Callable, Sequence
from typing import ParamSpec

from . import pb

P = ParamSpec("P")
log = logging.getLogger("affect")
NAMES = {code: name[5:] for name, code in vars(pb).items() if name.startswith("CODE_")}


class AffectError(Exception):
    """A refusal by the daemon, or a failure on the way. `code` is one of `pb.CODE_*`."""

    def __init__(
        self, code: pb.Code, message: str, path: Sequence[str] = (), position: int = 0
    ) -> None:
        super().__init__(code, message, tuple(path), position)
        self.code, self.message, self.path, self.position = code, message, tuple(path), position

    @property
    def name(self) -> str:
        """The code as a word, such as "NOT_FOUND"."""
        return NAMES.get(self.code, str(self.code))

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {self.message}" if self.path else self.message


class QueueFull(AffectError):
    """Nothing was queued. There is room again once the daemon has answered."""


def error_of(error: pb.Error) -> AffectError:
    return AffectError(error.code, error.message, error.path, error.position)


def checked(message: pb.Reply | pb.Answer | pb.Output) -> None:
    if message.HasField("error"):
        raise error_of(message.error)


def check_applied(published: pb.Published) -> None:
    for refusal in published.refusals:
        raise error_of(refusal.error)


def call_back(callback: Callable[P, object] | None, *values: P.args, **named: P.kwargs) -> None:
    """A fault in the game's callback must not break the connection."""
    try:
        if callback:
            callback(*values, **named)
    except Exception:
        log.exception("a callback failed")
