"""A player who connects to a Luanti server over its own protocol, with no screen. It can make a
new account only, and it drops what comes in pieces, such as the map."""

import os
import select
import socket
import struct
import threading
import time

MAGIC = 0x4F457403
CONTROL, PLAIN, RELIABLE = 0, 1, 3
ACK, SET_PEER, PING, GOODBYE = range(4)
HELLO, ACCEPTED, CHAT, FORM = 0x02, 0x03, 0x2F, 0x44


def text(value, size="H"):
    data = value if isinstance(value, bytes) else value.encode()
    return struct.pack(f">{size}", len(data)) + data


class Player:
    def __init__(self, port, name):
        self.name, self.peer, self.number = name, 0, 65500
        self.chat, self.forms, self.seen, self.unacknowledged = [], [], set(), {}
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.connect(("127.0.0.1", port))
        self.lock, self.is_open, self.is_greeted = threading.Lock(), True, False
        self.command(0, b"")
        self.thread = threading.Thread(target=self.listen, daemon=True)
        self.thread.start()

    def write(self, data, channel=0):
        self.socket.send(struct.pack(">IHB", MAGIC, self.peer, channel) + data)

    def command(self, kind, data):
        with self.lock:
            packet = struct.pack(">BHBH", RELIABLE, self.number, PLAIN, kind) + data
            self.unacknowledged[self.number] = packet
            self.number = (self.number + 1) % 65536
        self.write(packet)

    def listen(self):
        due = 0
        while self.is_open:
            try:
                if select.select([self.socket], [], [], 0.1)[0]:
                    packet = self.socket.recv(65536)
                    self.receive(packet[6], packet[7:])
                if time.monotonic() > due:
                    due = time.monotonic() + (0.5 if self.is_greeted else 0.1)
                    if self.peer and not self.is_greeted:  # The server drops one that is early.
                        self.command(0x02, struct.pack(">BHHH", 29, 0, 37, 41) + text(self.name))
                    for packet in [*self.unacknowledged.values(), bytes([CONTROL, PING])]:
                        self.write(packet)
            except ConnectionRefusedError:
                return

    def receive(self, channel, data):
        if data[0] == RELIABLE:
            self.write(bytes([CONTROL, ACK]) + data[1:3], channel)
            if (channel, data[1:3]) not in self.seen:
                self.seen.add((channel, data[1:3]))
                self.receive(channel, data[3:])
        elif data[:2] == bytes([CONTROL, ACK]):
            self.unacknowledged.pop(int.from_bytes(data[2:4], "big"), None)
        elif data[:2] == bytes([CONTROL, SET_PEER]):
            self.peer = int.from_bytes(data[2:4], "big")
        elif data[0] == PLAIN:
            self.handle(int.from_bytes(data[1:3], "big"), data[3:])

    def handle(self, kind, data):
        if kind == HELLO:
            self.is_greeted = True
            self.command(0x50, text(os.urandom(16)) + text(os.urandom(256)) + b"\0")
        elif kind == ACCEPTED:
            self.command(0x11, text("en"))
            self.command(0x43, bytes([5, 6, 1, 0]) + text("test") + struct.pack(">H", 6))
        elif kind == CHAT:
            self.chat.append(data[6:-8].decode("utf-16-be", "replace"))
        elif kind == FORM:
            self.forms.append(data[4:][: int.from_bytes(data[:4], "big")].decode())

    def say(self, line):
        self.command(0x32, struct.pack(">H", len(line)) + line.encode("utf-16-be"))

    def press(self, form, button):
        self.command(0x3C, text(form) + struct.pack(">H", 1) + text(button) + text("x", "I"))

    def take(self, chest, count=1):
        """From the first place of the chest at those coordinates."""
        place = ",".join(map(str, chest))
        action = f"MoveSomewhere {count} nodemeta:{place} main 0 current_player main"
        self.command(0x31, action.encode())

    def heard(self, words):
        return any(words in line for line in self.chat)

    def close(self):
        if self.is_open:
            self.is_open = False
            self.thread.join()
            try:
                self.write(bytes([CONTROL, GOODBYE]))
            except ConnectionRefusedError:
                pass
            self.socket.close()
