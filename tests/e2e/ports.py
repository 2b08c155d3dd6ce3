"""Ports that stay free while their daemon is down: the system hands out higher ones, and each
process has a range of its own, also where several runs share a machine."""

import functools
import itertools
import os
import socket
from contextlib import suppress

FIRST, RANGES, RANGE_SIZE = 10000, 64, 340
turns = itertools.count(os.getpid())


@functools.cache
def reservation():
    """A range belongs to whoever listens on its last port."""
    for turn in itertools.islice(turns, RANGES):
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", FIRST + (turn % RANGES + 1) * RANGE_SIZE - 1))
    raise OSError("every range of ports is taken")


def free_port():
    last = reservation().getsockname()[1]
    for turn in itertools.islice(turns, RANGE_SIZE):
        port = last - turn % RANGE_SIZE
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port of this process's range is free")
