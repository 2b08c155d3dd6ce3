"""The protocol over a plain socket, with no help from libaffect. Messages are written as dicts."""

import base64
import importlib
import random
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict, deque
from pathlib import Path

PROTO = Path(__file__).resolve().parents[2] / "proto"
FRAME_BYTES_MAX = 1 << 20


def generate_modules():
    schemas = [path.relative_to(PROTO) for path in PROTO.glob("affect/v1/*.proto")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["protoc", f"--python_out={folder}", *schemas], cwd=PROTO, check=True)
        sys.path.insert(0, folder)
        modules = [importlib.import_module(f"affect.v1.{n}_pb2") for n in ("affect", "protocol")]
        sys.path.remove(folder)
    return modules


affect, protocol = generate_modules()


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def frame(message):
    return varint(len(message)) + message


def fill(message, fields):
    """As a message's constructor does, which takes no dicts as the values of a map."""
    for name, value in fields.items():
        field, inner = getattr(message, name), message.DESCRIPTOR.fields_by_name[name].message_type
        if inner and isinstance(value, (list, tuple)):
            for item in value:
                fill(field.add(), item)
        elif inner and not inner.GetOptions().map_entry:
            field.SetInParent()
            fill(field, value)
        elif inner and inner.fields_by_name["value"].message_type:
            for key, item in value.items():
                fill(field[key], item)
        else:
            message.MergeFrom(type(message)(**{name: value}))
    return message


def encode(**request):
    """Maps go in the order of their keys, so that equal worlds have equal digests."""
    return fill(protocol.Request(), request).SerializeToString(deterministic=True)


def in_parts(message, size):
    return b"".join(
        frame(encode(part={"data": message[at:][:size], "last": at + size >= len(message)}))
        for at in range(0, len(message), size)
    )


def wait(ms):
    return {"wait_ms": ms}


def feel(who, emotion, intensity, **more):
    level = {"emotion": f"EMOTION_{emotion.upper()}", "intensity": intensity}
    return {"feel": {"to": [who], "levels": [level], **more}}


def incompressible_cast(size):
    """Characters whose names alone make a save of over that many bytes."""
    noise = random.Random(1)
    names = (base64.urlsafe_b64encode(noise.randbytes(180)) for _ in range(size // 180))
    return {f"n{name.decode()}": {} for name in names}


class Client:
    """One connection. Its requests go to `world` unless they name another."""

    def __init__(self, daemon, client_id="", world="w", greet=True):
        host, port = daemon.address.rsplit(":", 1)
        self.socket = socket.create_connection((host.strip("[]"), int(port)), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")
        self.world = world
        self.last_id = 0
        self.parts_received = 0
        self.unread = defaultdict(deque)
        if greet:
            self.ask(hello={"version": 1, "client_id": client_id})

    def close(self):
        self.input.close()
        self.socket.close()

    def encode(self, **request):
        self.last_id += 1
        return encode(**{"id": self.last_id, "world": self.world, **request})

    def write(self, data):
        self.socket.sendall(data)
        return self.last_id

    def send(self, **request):
        """Returns its id."""
        message = self.encode(**request)
        fits = len(message) <= FRAME_BYTES_MAX
        return self.write(frame(message) if fits else in_parts(message, FRAME_BYTES_MAX // 2))

    def read_frame(self):
        size = 0
        for shift in range(0, 35, 7):
            byte = self.input.read(1)
            if not byte:
                raise ConnectionResetError("the daemon closed the connection")
            size |= (byte[0] & 127) << shift
            if byte[0] < 128:
                break
        assert size <= FRAME_BYTES_MAX
        return protocol.Reply.FromString(self.input.read(size))

    def receive(self):
        """The next reply on the wire, its parts joined."""
        reply, joined = self.read_frame(), b""
        while reply.HasField("part"):
            self.parts_received += 1
            joined += reply.part.data
            reply = protocol.Reply.FromString(joined) if reply.part.last else self.read_frame()
        return reply

    def reply(self, request_id):
        """The next reply under that id. Others are kept in `unread`."""
        while not self.unread[request_id]:
            reply = self.receive()
            self.unread[reply.id].append(reply)
        return self.unread[request_id].popleft()

    def call(self, **request):
        return self.reply(self.send(**request))

    def ask(self, **request):
        """A call that must succeed; returns what the reply holds."""
        reply = self.call(**request)
        assert not reply.HasField("error"), reply.error
        return getattr(reply, reply.WhichOneof("kind"))

    def apply(self, world=None, **definition):
        request = {"definition": {"clock": "CLOCK_MANUAL", **definition}, "allow_drop": True}
        return self.ask(world=world or self.world, apply=request)

    def publish(self, *events, **envelope):
        published = self.ask(publish={"events": events}, **envelope)
        assert not published.refusals
        return published

    def values(self, *expressions):
        questions = [{"expression": text} for text in expressions]
        answers = self.ask(query={"questions": questions}).answers
        assert all(answer.HasField("value") for answer in answers), answers
        return [getattr(answer.value, answer.value.WhichOneof("kind")) for answer in answers]

    def digest(self, **envelope):
        return self.ask(digest={}, **envelope)

    def worlds(self):
        return {world.name: world for world in self.ask(list_worlds={}).worlds}
