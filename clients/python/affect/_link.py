"""One connection, from dialling to its end."""

import asyncio
import socket
import ssl
import time
from typing import Protocol

from google.protobuf.message import DecodeError

from . import pb
from ._address import Servers
from ._errors import AffectError, error_of
from ._frames import Unframer, framed

HELLO_ID = 1
TURN_BYTES = 256 << 10  # Moved each way before the loop's other work gets its turn.
TICK = 0.25  # Seconds.
# The kernel answers keep-alives, so they tell a vanished host from a slow daemon.
KEEP_ALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3}


def keep_alive(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in KEEP_ALIVE.items():
        if hasattr(socket, name):  # Each system has only some.
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class Owner(Protocol):
    servers: Servers
    hello: pb.Hello

    def silence_max(self) -> float:
        """In seconds."""

    def on_welcome(self, link: "Link", welcome: pb.Welcome) -> None:
        """It may raise AffectError, to end the link."""

    def on_reply(self, reply: pb.Reply) -> None:
        """Pulses too."""

    def on_end(self, link: "Link", error: AffectError) -> None:
        """Only UNAVAILABLE is worth another attempt."""


class Link:
    def __init__(self, address: str, owner: Owner) -> None:
        self.address = address
        self.dialled_at = time.monotonic()
        self.greeted = False
        self._owner = owner
        self._writer: asyncio.StreamWriter | None = None
        self._silence = 0.0
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run())
        self._watchdog = self._loop.call_later(TICK, self._tick)

    def writable(self) -> bool:
        return bool(self.greeted and self._writer and not self._writer.is_closing())

    def write(self, frames: bytearray) -> None:
        if self._writer and frames:
            self._writer.write(frames)

    def close(self) -> None:
        """It makes no more calls to its owner."""
        self._task.cancel()
        self._watchdog.cancel()
        if self._writer:
            self._writer.transport.abort()

    def _end(self, error: AffectError) -> None:
        self.close()
        self._owner.on_end(self, error)

    def _unreachable(self, reason: str) -> AffectError:
        return AffectError(pb.CODE_UNAVAILABLE, f"cannot reach affectd at {self.address}: {reason}")

    def _tick(self) -> None:
        """It counts ticks and not time, so a busy program is not taken for a silent daemon."""
        self._silence += TICK
        if self._silence <= self._owner.silence_max():
            self._watchdog = self._loop.call_later(TICK, self._tick)
        elif self.greeted:
            self._end(self._unreachable("it has gone silent"))
        else:
            self._end(self._unreachable("no greeting came; is that its tcp= address?"))

    async def _run(self) -> None:
        try:
            await self._receive(await self._dial())
        except (OSError, UnicodeError) as error:  # The second is for a malformed host name.
            self._end(self._unreachable(str(error) or type(error).__name__))
        except DecodeError:
            advice = "use the address that the daemon printed after tcp="
            message = f"{self.address} does not speak affectd's protocol; {advice}"
            self._end(AffectError(pb.CODE_PROTOCOL, message))
        except AffectError as error:
            self._end(error)

    async def _dial(self) -> asyncio.StreamReader:
        """Nothing else goes out before the Welcome, so a refused client has applied nothing."""
        servers = self._owner.servers
        host, port = servers.check(self.address)
        try:
            reader, self._writer = await asyncio.open_connection(host, port, ssl=servers.tls)
        except (ssl.SSLEOFError, ssl.SSLZeroReturnError):
            raise  # Only a lost connection.
        except ssl.SSLError as error:
            raise AffectError(pb.CODE_PROTOCOL, f"no TLS with {self.address}: {error}") from error
        keep_alive(self._writer.get_extra_info("socket"))
        self.write(framed(pb.Request(id=HELLO_ID, hello=self._owner.hello).SerializeToString()))
        return reader

    async def _receive(self, reader: asyncio.StreamReader) -> None:
        """It always ends by raising."""
        unframer = Unframer()
        while data := await reader.read(TURN_BYTES):
            self._silence = 0
            for reply in unframer.replies(data):
                self._take(reply)
        raise ConnectionResetError(
            "the connection was closed"
            if self.greeted
            else "it hung up without a greeting; is that its tcp= address, and does it want TLS?"
        )

    def _take(self, reply: pb.Reply) -> None:
        if reply.HasField("error"):
            if reply.error.code == pb.CODE_MOVED:
                raise self._unreachable(reply.error.message)
            if reply.id <= HELLO_ID:
                raise error_of(reply.error)
        if self.greeted:
            self._owner.on_reply(reply)
        elif reply.HasField("welcome"):
            if not reply.welcome.HasField("cluster"):
                self._watchdog.cancel()  # A single daemon sends no pulses.
            self.greeted = True
            self._owner.on_welcome(self, reply.welcome)
        else:
            raise DecodeError("no welcome")
