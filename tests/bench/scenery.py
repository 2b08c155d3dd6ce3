"""What the benchmarks' scenes share: a reader who times a bystander world, streets and steps."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from rig import PATIENCE_S, Failure

# Frames of the protocol, each after its length.
HELLO = bytes.fromhex("06 0801 22020801")  # id: 1  hello {version: 1}
PING = bytes.fromhex("0c 0802 120170 42050a03120131")  # id: 2  world: "p"  query {... "1"}
ANSWERS = b"\x08\x02\x3a"  # id: 2  answers {

STREET = 40


def ping(address: str, greeted: threading.Event, ended: threading.Event) -> float:
    """The longest wait for an answer from the world `p`, asked every millisecond."""
    host, port = address.rsplit(":", 1)
    with socket.create_connection((host, int(port)), PATIENCE_S) as link, link.makefile(
        "rb"
    ) as file:

        def exchange(frame: bytes) -> bytes:
            link.sendall(frame)
            return file.read(int.from_bytes(file.read(1), "little"))

        exchange(HELLO)
        greeted.set()
        longest = 0.0
        while True:
            began = time.perf_counter()
            if not exchange(PING).startswith(ANSWERS):
                raise Failure("a ping got no answer")
            longest = max(longest, time.perf_counter() - began)
            if ended.wait(0.001):
                return longest


@contextmanager
def pinged(address: str) -> Iterator["Future[float]"]:
    """Pings throughout the block. The result is ready after it."""
    greeted, ended = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        stall = pool.submit(ping, address, greeted, ended)
        stall.add_done_callback(lambda _: greeted.set())
        greeted.wait()
        try:
            yield stall
        finally:
            ended.set()


def repeated(times: int, *steps: str) -> str:
    return f"{{times: {times}, steps: [{', '.join(steps)}]}}"


def streets(size: int, name: Callable[[int], str] = lambda n: f"c{n + 1}") -> Iterator[str]:
    for first in range(0, size, STREET):
        members = ", ".join(map(name, range(first, min(first + STREET, size))))
        yield f"  street{first}: {{members: [{members}], opinions: {{street{first}: 0.5}}}}"
