"""Messages to and from the bytes of a connection. protocol.md has the rules."""

from collections.abc import Iterator

from google.protobuf.message import DecodeError

from . import pb

FRAME_BYTES_MAX = 1 << 20
MESSAGE_BYTES_MAX = 64 << 20
PART_BYTES = FRAME_BYTES_MAX - 64
LENGTH_BYTES_MAX = 3  # Of a frame's length, as a varint.


def delimited(message: bytes | bytearray) -> bytearray:
    """The message after its length as a varint."""
    out, size = bytearray(), len(message)
    while size > 127:
        out.append(size & 127 | 128)
        size >>= 7
    out.append(size)
    out += message
    return out


def framed(message: bytes) -> bytearray:
    if len(message) <= FRAME_BYTES_MAX:
        return delimited(message)
    out = bytearray()
    for start in range(0, len(message), PART_BYTES):
        end = start + PART_BYTES
        part = pb.Part(data=message[start:end], last=end >= len(message))
        out += delimited(pb.PartFrame(part=part).SerializeToString())
    return out


class Unframer:
    def __init__(self) -> None:
        self._input = bytearray()
        self._parts = bytearray()

    def replies(self, data: bytes) -> Iterator[pb.Reply]:
        """Those that `data` completes. Raises DecodeError at what is not the protocol."""
        self._input += data
        while (frame := self._take_frame()) is not None:
            reply = pb.Reply.FromString(frame)
            if not reply.HasField("part"):
                yield reply
                continue
            self._parts += reply.part.data
            if reply.part.last:
                whole, self._parts = bytes(self._parts), bytearray()
                yield pb.Reply.FromString(whole)

    def _take_frame(self) -> bytes | None:
        size = 0
        for index, byte in enumerate(self._input[:LENGTH_BYTES_MAX]):
            size |= (byte & 127) << 7 * index
            start = index + 1
            if size > FRAME_BYTES_MAX or (byte > 127 and start == LENGTH_BYTES_MAX):
                raise DecodeError("a frame is too long")
            if byte <= 127:
                end = start + size
                if end > len(self._input):
                    return None
                frame = bytes(self._input[start:end])
                del self._input[:end]
                return frame
        return None
