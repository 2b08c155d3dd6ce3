"""Ports that stay free while their daemon is down: the system hands out higher ones, and each of
pytest's workers has a range of its own."""

import itertools
import os
import socket
from contextlib import suppress

FIRST, RANGES, RANGE_SIZE = 10000, 64, 340
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
turns = itertools.count(os.getpid())


def free_port():
    for turn in itertools.islice(turns, RANGE_SIZE):
        port = FIRST + WORKER % RANGES * RANGE_SIZE + turn % RANGE_SIZE
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port of this worker's range is free")
