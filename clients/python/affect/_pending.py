import asyncio
import threading
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Pending(Future[T]):
    """A result to come. Await it, wait with `result()`, or look at `done()` once a frame.
    It cannot be cancelled: a request that you stop waiting for still takes effect."""

    def __init__(self, worker: threading.Thread) -> None:
        super().__init__()
        self._worker = worker
        self.set_running_or_notify_cancel()

    def result(self, timeout: float | None = None) -> T:
        if threading.current_thread() is self._worker and not self.done():
            raise RuntimeError(
                "waiting here would stop the client itself; use await or add_done_callback"
            )
        return super().result(timeout)

    def __await__(self) -> Generator[Any, None, T]:
        return asyncio.wrap_future(self).__await__()
