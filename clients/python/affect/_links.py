"""The connections, at most one to each address, and the search for one when there is none."""

import secrets
import time
from typing import Protocol

from . import pb
from ._address import Servers
from ._errors import AffectError
from ._link import Link

VERSION = 1
# Seconds to wait for a greeting, until a node says how long: from the only address, and from one of
# several.
GREETING_MAX, GREETING_AMONG_OTHERS_MAX = 10.0, 3.0


class Listener(Protocol):
    def on_link_up(self, link: Link) -> None:
        """It has been greeted."""

    def on_reply(self, reply: pb.Reply) -> None:
        """From any link."""

    def on_link_down(self, link: Link, error: AffectError) -> None:
        """It has ended, or could not be made."""

    def on_no_link(self, error: AffectError, since: float) -> None:
        """Every address has been tried, or the token is refused."""


class Links:
    def __init__(self, servers: Servers, token: str, listener: Listener) -> None:
        self.servers = servers
        client_id = secrets.token_hex(16)
        self.hello = pb.Hello(version=VERSION, client_id=client_id, token=token, pulses=True)
        self.clustered = False
        self.home: Link | None = None  # A greeted one, for whatever any node can answer.
        self._listener = listener
        self._open: dict[str, Link] = {}
        self._failed_at = dict.fromkeys(servers.given, 0.0)  # Of every address that is known.
        self._silence_max = 0.0
        self._trying: Link | None = None
        self._untried: list[str] = []
        self._search_began_at = 0.0
        self._passing_error: AffectError | None = None

    def has_others(self) -> bool:
        return self.clustered or len(self._failed_at) > 1

    def silence_max(self) -> float:
        return self._silence_max or (
            GREETING_AMONG_OTHERS_MAX if self.has_others() else GREETING_MAX
        )

    def to(self, address: str) -> Link:
        if address not in self._open:
            self._open[address] = Link(address, self)
        return self._open[address]

    def search(self) -> None:
        """Tries each address once, until one greets. The latest to have failed comes last."""
        if not self._trying:
            self._untried = sorted(self._failed_at, key=self._failed_at.__getitem__)
            self._search_began_at, self._passing_error = time.monotonic(), None
            self._trying = self.to(self._untried.pop(0))

    def close(self, spared: Link | None = None) -> None:
        for link in self._open.values():
            if link is not spared:
                link.close()
        self._open = {spared.address: spared} if spared else {}
        self.home, self._trying = spared, None

    def on_welcome(self, link: Link, welcome: pb.Welcome) -> None:
        clustered = welcome.HasField("cluster")
        if not clustered and link.address not in self.servers.given:
            raise AffectError(pb.CODE_UNAVAILABLE, f"{link.address} has left the cluster")
        if not clustered:
            self.close(spared=link)
            self._failed_at, self._silence_max = dict.fromkeys(self.servers.given, 0.0), 0
        self.clustered, self.home, self._trying = clustered, self.home or link, None
        self._learn(welcome.cluster)
        self._listener.on_link_up(link)

    def on_reply(self, reply: pb.Reply) -> None:
        if reply.id:
            self._listener.on_reply(reply)
        else:
            self._learn(reply.pulse)

    def on_end(self, link: Link, error: AffectError) -> None:
        del self._open[link.address]
        if link.address in self._failed_at:
            self._failed_at[link.address] = time.monotonic()
        if link is self.home:
            self.home = next((other for other in self._open.values() if other.greeted), None)
        if error.code == pb.CODE_DENIED:  # A token is good on all nodes, or on none.
            self.close()
            self._listener.on_no_link(error, link.dialled_at)
            return
        self._listener.on_link_down(link, error)
        if link is self._trying:
            self._try_next(error)

    def _learn(self, pulse: pb.Pulse) -> None:
        self._silence_max = pulse.silence_ms / 1000 or self._silence_max
        if pulse.nodes:
            addresses = [*self.servers.given, *pulse.nodes]
            self._failed_at = {address: self._failed_at.get(address, 0) for address in addresses}

    def _try_next(self, error: AffectError) -> None:
        """A search fails for good only if every address does."""
        if error.code == pb.CODE_UNAVAILABLE:
            self._passing_error = error
        self._trying = self.to(self._untried.pop(0)) if self._untried else None
        if not self._trying:
            self._listener.on_no_link(self._passing_error or error, self._search_began_at)
