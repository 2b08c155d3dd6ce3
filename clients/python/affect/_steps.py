"""Calls that take several requests. Each is a generator, which yields a request and gets its reply,
or has its error raised."""

from collections.abc import Callable, Generator
from typing import TypeVar

from . import pb
from ._errors import AffectError, error_of
from ._pending import Pending
from ._queue import Queue

T = TypeVar("T")
Steps = Generator[pb.Request, pb.Reply, T]

PIECE_BYTES = 4 << 20
ATTEMPTS_MAX = 3
ENTRIES_DEFAULT = 200  # Of History.limit.
SAVE_MAGIC, NAME_SIZE_AT, NAME_AT = b"AFFSAVE\x1a", 12, 16


def run(steps: Steps[T], queue: Queue, result: Pending[T]) -> Pending[T]:
    """Only the first request can find the queue full."""

    def resume(reply: pb.Reply) -> None:
        try:
            failed = reply.HasField("error")
            request = steps.throw(error_of(reply.error)) if failed else steps.send(reply)
            queue.submit(request, resume, bounded=False)
        except StopIteration as end:
            result.set_result(end.value)
        except AffectError as error:
            result.set_exception(error)

    queue.submit(next(steps), resume)
    return result


def listing(request: pb.Request, pick: Callable[[pb.CharacterState], T]) -> Steps[dict[str, T]]:
    found: dict[str, T] = {}
    while True:
        page = (yield request).listing
        found.update((state.name, pick(state)) for state in page.characters)
        if not page.cursor:
            return found
        request.list.cursor = page.cursor
        if request.at.HasField("ago_ms"):  # The clock may run on between pages.
            request.at.time_ms = page.time_ms


def history(asked: pb.History) -> Steps[pb.Chronicle]:
    limit = asked.limit or ENTRIES_DEFAULT
    whole = (yield pb.Request(history=asked)).chronicle
    while whole.cursor and (asked.samples or len(whole.entries) < limit):
        asked.cursor = whole.cursor
        earlier = (yield pb.Request(history=asked)).chronicle
        entries = [*earlier.entries, *whole.entries]
        whole = pb.Chronicle(
            since_ms=earlier.since_ms,
            until_ms=whole.until_ms,
            entries=entries[-limit:],
            entries_omitted=earlier.entries_omitted + whole.entries_omitted + len(entries[:-limit]),
            samples=[*earlier.samples, *whole.samples],
            cursor=earlier.cursor,
            known=earlier.known or whole.known,
        )
    return whole


def playback(asked: pb.Playback) -> Steps[list[pb.Recorded]]:
    batches: list[pb.Recorded] = []
    while True:
        played = (yield pb.Request(playback=asked)).played
        batches += played.batches
        if not played.cursor:
            return batches
        asked.cursor = played.cursor


def save(at: pb.Moment | None) -> Steps[bytes]:
    attempts = 0
    while True:
        first = (yield pb.Request(save=pb.Save(), at=at)).save_piece
        data = bytearray(first.data)
        try:
            while len(data) < first.size:
                download = pb.Download(handle=first.handle, offset=len(data))
                data += (yield pb.Request(download=download)).save_piece.data
            return bytes(data)
        except AffectError as error:
            attempts += 1
            if not is_worth_repeating(error, attempts):
                raise


def restore(data: bytes, world: str, replace: bool) -> Steps[pb.Restored]:
    world = world or world_in(data)
    if len(data) <= PIECE_BYTES:
        whole = pb.Restore(data=data, replace=replace)
        return (yield pb.Request(world=world, restore=whole)).restored
    attempts = 0
    while True:
        try:
            handle = ""
            for start in range(0, len(data), PIECE_BYTES):
                end = start + PIECE_BYTES
                piece = pb.Upload(handle=handle, offset=start, data=data[start:end], size=len(data))
                handle = (yield pb.Request(world=world, upload=piece)).uploaded.handle
            uploaded = pb.Restore(handle=handle, replace=replace)
            return (yield pb.Request(world=world, restore=uploaded)).restored
        except AffectError as error:
            attempts += 1
            if not is_worth_repeating(error, attempts):
                raise


def is_worth_repeating(error: AffectError, attempts: int) -> bool:
    """A handle is lost when the daemon restarts, or the world changes nodes."""
    return error.code == pb.CODE_NOT_FOUND and attempts < ATTEMPTS_MAX


def world_in(data: bytes) -> str:
    end = NAME_AT + int.from_bytes(data[NAME_SIZE_AT:NAME_AT], "little")
    if not data.startswith(SAVE_MAGIC) or end > len(data):
        raise AffectError(pb.CODE_INVALID, "these bytes are not a save of affectd")
    return data[NAME_AT:end].decode(errors="replace")
