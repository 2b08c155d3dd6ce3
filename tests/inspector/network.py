"""What stands between the browser and the daemon."""

import threading
import time

from wires import Wire


class Network(Wire):
    """`drop` fails requests at once, and `cut` stalls them. `mend` ends both."""

    def __init__(self, address):
        self.marker = self.doomed = self.slow = None
        self.delayed = 0
        self.lost = threading.Event()
        super().__init__(int(address.rpartition(":")[2]))

    def drop(self):
        """Ends every connection, and each new one."""
        self.is_down = True
        self.reset()

    def lose_reply(self, marker):
        """The next request with that text, such as "/steps", is carried out. Then the network
        drops in place of its reply, and `lost` is set. A browser may resend at once by itself, so
        it stays down until `mend`."""
        self.lost.clear()
        self.marker = marker.encode()

    def delay(self, marker, seconds):
        """Holds up the requests with that text, until so long from now."""
        self.slow, self.slow_until = marker.encode(), time.monotonic() + seconds

    def mend(self):
        self.is_down = False
        super().mend()

    def join(self, near):
        if self.is_down:
            near.close()
        else:
            super().join(near)

    def carry(self, source, sink, data):
        if source is self.doomed:
            self.drop()
            self.lost.set()
            return
        if self.marker and self.marker in data and sink.getpeername() == self.target:
            self.marker, self.doomed = None, sink
        if self.slow and self.slow in data:
            self.delayed += 1
            time.sleep(max(0, self.slow_until - time.monotonic()))
        super().carry(source, sink, data)
