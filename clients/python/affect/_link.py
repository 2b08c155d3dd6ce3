"""Keeps a connection up for as long as the queue needs one, and moves requests and replies."""

import asyncio
import random
import secrets
import socket
import ssl
import time
from collections.abc import AsyncIterator

from google.protobuf.message import DecodeError

from . import pb
from ._address import Address
from ._errors import AffectError, error_of, log
from ._frames import Unframer, framed
from ._pending import Pending
from ._queue import HELLO_ID, Queue

VERSION = 1
BACKOFF_MIN, BACKOFF_MAX, GREETING_MAX = 0.02, 1.0, 10.0  # Seconds.
TURN_BYTES = 256 << 10  # Moved each way before the loop's other work gets its turn.
# The kernel answers keep-alives, so they tell a vanished host from a slow daemon.
KEEP_ALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3}


def keep_alive(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in KEEP_ALIVE.items():
        if hasattr(socket, name):  # Each system has only some.
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class Link:
    def __init__(self, queue: Queue, address: Address, token: str, give_up: float) -> None:
        self.connected = False
        self._queue, self._address, self._give_up = queue, address, give_up
        self._server = address.server
        self._hello = pb.Hello(version=VERSION, client_id=secrets.token_hex(16), token=token)
        self._writer: asyncio.StreamWriter | None = None
        self._wanted = asyncio.Event()
        self._attempts: list[Pending[None]] = []
        self._waking = False
        self._backoff = 0.0
        self._lost_at = float("-inf")

    def start(self, loop: asyncio.AbstractEventLoop) -> "asyncio.Task[None]":
        """Cancelling the task closes the link and the queue."""
        self._loop = loop
        self._queue.on_work = self._wake
        task = loop.create_task(self._run())
        task.add_done_callback(lambda _: self._end())
        return task

    def report_attempt(self, outcome: Pending[None]) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._await_attempt, outcome)

    def _await_attempt(self, outcome: Pending[None]) -> None:
        self._attempts.append(outcome)
        if self.connected:
            self._settle_attempts(None)
        self._wanted.set()

    def _settle_attempts(self, error: AffectError | None) -> None:
        attempts, self._attempts = self._attempts, []
        for outcome in attempts:
            if error:
                outcome.set_exception(error)
            else:
                outcome.set_result(None)

    def _end(self) -> None:
        self._queue.close()
        self._settle_attempts(AffectError(pb.CODE_UNAVAILABLE, "the client was closed"))

    def _wake(self) -> None:
        """From any thread."""
        if not self._waking:
            self._waking = True
            self._loop.call_soon_threadsafe(self._transmit)

    def _transmit(self) -> None:
        self._waking = False
        if not self.connected or not self._writer or self._writer.is_closing():
            self._wanted.set()
        elif frames := self._queue.take(TURN_BYTES):
            self._writer.write(frames)
            if len(frames) >= TURN_BYTES:
                self._wake()

    async def _run(self) -> None:
        while True:
            while not len(self._queue) and not self._attempts:
                self._wanted.clear()
                await self._wanted.wait()
            try:
                await self._converse()
            except (OSError, UnicodeError) as error:  # The second is for a malformed host name.
                self._lose(str(error) or type(error).__name__)
            except DecodeError:
                advice = "use the address that the daemon printed after tcp="
                message = f"{self._server} does not speak affectd's protocol; {advice}"
                self._abandon(AffectError(pb.CODE_PROTOCOL, message))
            except AffectError as error:
                self._abandon(error)
            self._backoff = min(max(2 * self._backoff, BACKOFF_MIN), BACKOFF_MAX)
            await asyncio.sleep(self._backoff * random.uniform(0.75, 1))

    async def _converse(self) -> None:
        """One connection, which always ends by raising."""
        greeting = asyncio.ensure_future(self._greet())
        try:
            # Unlike wait_for, this never swallows a cancellation.
            await asyncio.wait([greeting], timeout=GREETING_MAX)
            if not greeting.done():
                raise TimeoutError("no greeting came; is that its tcp= address?")
            replies = greeting.result()
            self.connected, self._backoff, self._queue.denial = True, 0, None
            self._settle_attempts(None)
            self._transmit()
            async for reply in replies:
                self._queue.deliver(reply)
        finally:
            greeting.cancel()
            self._hang_up()

    async def _greet(self) -> AsyncIterator[pb.Reply]:
        """Nothing else goes out before the Welcome, so a refused client has applied nothing."""
        host, port, tls = self._address.host, self._address.port, self._address.tls
        try:
            reader, self._writer = await asyncio.open_connection(host, port, ssl=tls)
        except (ssl.SSLEOFError, ssl.SSLZeroReturnError):
            raise  # Only a lost connection.
        except ssl.SSLError as error:
            raise AffectError(pb.CODE_PROTOCOL, f"no TLS with {self._server}: {error}") from error
        keep_alive(self._writer.get_extra_info("socket"))
        self._writer.write(framed(pb.Request(id=HELLO_ID, hello=self._hello).SerializeToString()))
        replies = self._replies(reader)
        if not (await anext(replies)).HasField("welcome"):
            raise DecodeError("no welcome")
        return replies

    async def _replies(self, reader: asyncio.StreamReader) -> AsyncIterator[pb.Reply]:
        unframer = Unframer()
        while data := await reader.read(TURN_BYTES):
            for reply in unframer.replies(data):
                if reply.id <= HELLO_ID and reply.HasField("error"):
                    raise error_of(reply.error)
                yield reply
            self._transmit()  # Answers free tickets.
        raise ConnectionResetError(
            "the connection was closed"
            if self.connected
            else "it hung up without a greeting; is that its tcp= address, and does it want TLS?"
        )

    def _hang_up(self) -> None:
        if self._writer:
            self._writer.transport.abort()
            self._writer = None
        if self.connected:
            self.connected, self._lost_at = False, time.monotonic()
            self._queue.rewind()

    def _abandon(self, error: AffectError) -> None:
        """For a failure that trying again would not mend."""
        if error.code == pb.CODE_DENIED:
            self._queue.denial = error
        self._settle_attempts(error)
        self._queue.fail(error)

    def _lose(self, reason: str) -> None:
        """Requests are given up only here, so never without a fresh failure."""
        message = f"cannot reach affectd at {self._server}: {reason}"
        if not self._backoff:
            log.warning("%s", message)
        error = AffectError(pb.CODE_UNAVAILABLE, message)
        self._settle_attempts(error)
        patience_ended = time.monotonic() - self._give_up
        if self._lost_at <= patience_ended:
            self._queue.fail(error, patience_ended)
