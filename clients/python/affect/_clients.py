"""The two clients differ only in who runs the loop, and so in how they wait."""

import asyncio
import atexit
import socket
import threading
from concurrent import futures
from typing import Any

from ._calls import Calls

CLOSE_SECONDS = 5.0


class Loop(asyncio.SelectorEventLoop):
    """Can still look a name up while the program exits, when executors take no more work."""

    async def getaddrinfo(self, *where: Any, **hints: Any) -> Any:
        try:
            return await super().getaddrinfo(*where, **hints)
        except RuntimeError:
            return socket.getaddrinfo(*where, **hints)


class Client(Calls):
    """Does its work, callbacks included, on a thread of its own. Any thread may call it."""

    def _start(self) -> None:
        self._loop = Loop()
        self._task = self._router.start(self._loop)
        self._worker = threading.Thread(target=self._work, name="affect", daemon=True)
        self._worker.start()
        atexit.register(self.close)  # Or the thread would end with events still queued.

    def _work(self) -> None:
        while tasks := asyncio.all_tasks(self._loop):
            self._loop.run_until_complete(asyncio.wait(tasks))
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def connect(self) -> None:
        """Makes one attempt, for a program that would rather fail at once than wait."""
        self._attempt().result()

    def flush(self, timeout: float | None = None) -> bool:
        """Waits until all that is queued is answered or has failed. False if time ran out."""
        try:
            self._answered().result(timeout)
        except futures.TimeoutError:
            return False
        return True

    def close(self, timeout: float | None = CLOSE_SECONDS) -> None:
        """Flushes, then fails whatever is still unanswered."""
        atexit.unregister(self.close)
        if self._worker.is_alive():
            self.flush(timeout)
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._worker.join()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(Calls):
    """Does its work on the running loop, so make it inside a coroutine."""

    def _start(self) -> None:
        self._worker = threading.current_thread()
        self._task = self._router.start(asyncio.get_running_loop())

    async def connect(self) -> None:
        """Makes one attempt, for a program that would rather fail at once than wait."""
        await self._attempt()

    async def flush(self, timeout: float | None = None) -> bool:
        """Waits until all that is queued is answered or has failed. False if time ran out."""
        done, _ = await asyncio.wait([asyncio.wrap_future(self._answered())], timeout=timeout)
        return bool(done)

    async def close(self, timeout: float | None = CLOSE_SECONDS) -> None:
        """Flushes, then fails whatever is still unanswered."""
        try:
            await self.flush(timeout)
        finally:
            self._task.cancel()
        await asyncio.wait([self._task])

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
