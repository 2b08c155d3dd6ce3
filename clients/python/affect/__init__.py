"""A client of affectd. `Client` works on a thread of its own, and `AsyncClient` on asyncio's loop.
`pb` holds every message and constant of the protocol."""

from . import pb
from ._calls import Names
from ._clients import AsyncClient, Client
from ._errors import AffectError, QueueFull
from ._pending import Pending
from ._speech import SpeechTool
from ._streams import Stream, Subscription, Watch
from ._values import Value, values

__all__ = [
    "AffectError",
    "AsyncClient",
    "Client",
    "Names",
    "Pending",
    "QueueFull",
    "SpeechTool",
    "Stream",
    "Subscription",
    "Value",
    "Watch",
    "pb",
    "values",
]
