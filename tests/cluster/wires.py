"""What stands between a node and its database."""

import socket
import threading
from contextlib import suppress


class Wire:
    """Passes bytes both ways on loopback. Either way can be held up, as by a broken network."""

    def __init__(self, port):
        self.target = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.ends, self.stranded = [], set()
        self.there, self.back = threading.Event(), threading.Event()
        self.mend()
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                self.join(self.listener.accept()[0])

    def join(self, near):
        try:
            far = socket.create_connection(self.target)
        except ConnectionError:
            return near.close()
        self.ends += [near, far]
        for way in (near, far, self.there), (far, near, self.back):
            threading.Thread(target=self.pump, args=way, daemon=True).start()

    def pump(self, source, sink, is_open):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                is_open.wait()
                self.carry(source, sink, data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def carry(self, source, sink, data):
        if source not in self.stranded:
            sink.sendall(data)

    def cut(self):
        self.there.clear()
        self.back.clear()

    def strand(self):
        """Loses all that the open connections send from now on. New ones work."""
        self.stranded = set(self.ends)

    def reset(self):
        """Ends every connection, and loses what was held up."""
        ends, self.ends = self.ends, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.there.set()
        self.back.set()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.reset()
        self.mend()
