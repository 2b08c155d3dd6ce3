"""Every request from when it is made until it is answered: batches, tickets and the bound.
Any thread may add to it; only the router's thread takes from it. Handlers run outside the lock."""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from . import pb
from ._errors import AffectError, QueueFull, call_back, error_of
from ._frames import MESSAGE_BYTES_MAX, delimited, framed
from ._lanes import AFTER_ALL, COMMANDS, STREAMS, Entry, Lane, Lanes, OnReply, is_placed, route_of
from ._link import HELLO_ID

BATCH_MAX = 16384
BATCH_BYTES = 512 << 10
ENVELOPE_BYTES = 1024  # Room for a request's id, world and ticket.
ENTRY_BYTES = 256  # Charged for each request, beside its body.
PUBLISH_KEY, EVENT_KEY = b"\x2a", b"\x0a"  # Of Request.publish and Publish.events.

OnRefusal = Callable[[pb.Event, AffectError], object]
OnNotice = Callable[[pb.Event, pb.Notice], object]


@dataclass(slots=True)
class Barrier:
    last_id: int
    unanswered: int
    on_passed: Callable[[], object]


class Queue:
    def __init__(
        self, world: str, bytes_max: int, on_refusal: OnRefusal, on_notice: OnNotice
    ) -> None:
        self.on_work: Callable[[], object] = lambda: None
        self.unanswered = 0  # Streams aside.
        self.denial: AffectError | None = None  # Why the token was refused, until `connect`.
        self.world, self._bytes_max = world, bytes_max
        self._on_refusal, self._on_notice = on_refusal, on_notice
        self._process = os.getpid()
        self.lock = threading.RLock()
        self.lanes = Lanes(clustered=False)
        self._entries: dict[int, Entry] = {}
        self._tickets: OrderedDict[int, None] = OrderedDict()
        self._barriers: list[Barrier] = []
        self._batch: Entry | None = None
        self._bytes = 0
        self._last_id = HELLO_ID
        self._last_ticket = 0
        self.closed = False

    def submit(
        self,
        request: pb.Request,
        on_reply: OnReply | None,
        on_break: Callable[[], object] | None = None,
        bounded: bool = True,
    ) -> int:
        kind = request.WhichOneof("kind")
        if not kind or kind in ("hello", "part") or request.id or request.HasField("ticket"):
            raise AffectError(
                pb.CODE_INVALID,
                "give the request a kind; hello, part, id and ticket are the client's own",
            )
        self._check_process()
        body = bytearray(request.SerializeToString(deterministic=True))
        with self.lock:
            self._check_room(len(body), bounded)
            world = "" if request.world else self.world
            entry = self._add(kind, world, route_of(request, self.world), body)
            entry.on_reply, entry.on_break = on_reply, on_break
            entry.is_placed = is_placed(request)
            if kind == "apply" and request.apply.with_state:
                entry.beside = getattr(request.apply, "from")
            return entry.id

    def add_event(self, event: pb.Event) -> None:
        self._check_process()
        encoded = EVENT_KEY + delimited(event.SerializeToString(deterministic=True))
        with self.lock:
            self._check_room(len(encoded))
            batch = self._batch
            if (
                not batch
                or batch.events == BATCH_MAX
                or len(batch.body) + len(encoded) > BATCH_BYTES
            ):
                batch = self._batch = self._add("publish", self.world, self.world, bytearray())
            batch.body += encoded
            batch.events += 1
            self._bytes += len(encoded)

    def cancel(self, stream_id: int) -> None:
        with self.lock:
            if entry := self._entries.get(stream_id):
                if stream_id in entry.lane.sent and not self.closed:
                    body = pb.Request(cancel=pb.Cancel(id=stream_id)).SerializeToString()
                    self._add("cancel", "", entry.route, bytearray(body))
                self._remove(entry)

    def after_answers(self, on_passed: Callable[[], object]) -> None:
        """Calls back once all that is queued now is answered, however much is queued later."""
        with self.lock:
            if self.unanswered:
                self._barriers.append(Barrier(self._last_id, self.unanswered, on_passed))
                return
        on_passed()

    def next_id(self) -> int:
        """Under the lock."""
        self._last_id += 1
        return self._last_id

    def all_lanes(self) -> list[Lane]:
        with self.lock:
            return list(self.lanes.by_world.values())

    def regroup(self, clustered: bool) -> None:
        """For when the daemon turns out to be a cluster's node, or no longer one."""
        for lane in self.all_lanes():
            self.rewind(lane)
        with self.lock:
            self.lanes = Lanes(clustered)
            for entry in self._entries.values():
                self.lanes.add(entry)

    def take(self, lane: Lane, enough_bytes: int) -> bytearray:
        """Its next frames. Call it under the lock. A waiting request holds up the later ones."""
        out = bytearray()
        while len(out) < enough_bytes and (entry := lane.head()) and not self._must_wait(entry):
            envelope = pb.Request(id=entry.id, world=entry.world)
            if entry.kind in COMMANDS:
                self._stamp(entry, envelope.ticket)
            lane.sent[entry.id] = lane.unsent.pop(entry.id)
            if entry is self._batch:
                self._batch = None
            body = PUBLISH_KEY + delimited(entry.body) if entry.events else entry.body
            # Encoded messages that are laid end to end decode as one.
            out += framed(envelope.SerializeToString() + body)
        return out

    def rewind(self, lane: Lane) -> None:
        with self.lock:
            sent = lane.rewind()
        for entry in sent:
            call_back(entry.on_break)

    def overdue(self, lane: Lane, made_by: float) -> list[Entry]:
        with self.lock:
            return [entry for entry in lane.unsent.values() if entry.made_at <= made_by]

    def deliver(self, reply: pb.Reply, served: bool = True) -> None:
        with self.lock:
            entry = self._entries.get(reply.id)
            if not entry:
                return  # A stream that was cancelled.
            if served:
                entry.lane.lost_at = None
            if entry.kind not in STREAMS or reply.HasField("error"):
                self._remove(entry)
        if entry.events:
            self._report(entry, reply)
        else:
            call_back(entry.on_reply, reply)
        if entry.kind not in STREAMS:
            self._count_answer(entry)

    def fail(self, entries: list[Entry], error: AffectError) -> None:
        with self.lock:
            self._batch = None  # Later events get their own time to wait.
        unsent = pb.Error(code=error.code, message=error.message, path=error.path)
        unknown = pb.Error(
            code=pb.CODE_OUTCOME_UNKNOWN,
            message=f"{error.message}; it may or may not have been applied",
        )
        for entry in entries:
            self.deliver(pb.Reply(id=entry.id, error=unknown if entry.ticket else unsent), False)

    def close(self) -> None:
        with self.lock:
            self.closed = True
            entries = list(self._entries.values())
        self.fail(entries, AffectError(pb.CODE_UNAVAILABLE, "the client was closed"))

    def _check_process(self) -> None:
        """A forked child has the queue, but nothing that would ever send it."""
        if os.getpid() != self._process:
            raise AffectError(
                pb.CODE_INVALID, "this client was made before a fork; make one in this process"
            )

    def _check_room(self, size: int, bounded: bool = True) -> None:
        """A request larger than the whole queue is taken when it would be alone there."""
        if self.closed:
            raise AffectError(pb.CODE_UNAVAILABLE, "the client is closed")
        if self.denial:
            raise AffectError(self.denial.code, self.denial.message)
        if size > MESSAGE_BYTES_MAX - ENVELOPE_BYTES:
            raise AffectError(
                pb.CODE_LIMIT,
                f"a request of {size} bytes is over the limit of "
                f"{MESSAGE_BYTES_MAX - ENVELOPE_BYTES}; split it into several",
            )
        if bounded and self.unanswered and self._bytes + size > self._bytes_max:
            raise QueueFull(
                pb.CODE_UNAVAILABLE,
                f"the queue is full: {self._bytes} of its {self._bytes_max} bytes await the "
                "daemon's answers; try again later, or raise queue_bytes_max",
            )

    def _add(self, kind: str, world: str, route: str | None, body: bytearray) -> Entry:
        entry = Entry(self.next_id(), kind, world, route, body, time.monotonic())
        self._entries[entry.id] = entry
        self.lanes.add(entry)
        self._batch = None
        self._bytes += ENTRY_BYTES + len(body)
        self.unanswered += kind not in STREAMS
        self.on_work()
        return entry

    def _remove(self, entry: Entry) -> None:
        del self._entries[entry.id]
        entry.lane.remove(entry)
        self._tickets.pop(entry.ticket, None)
        self._bytes -= ENTRY_BYTES + len(entry.body)

    def _must_wait(self, entry: Entry) -> bool:
        if self.lanes.clustered:
            if entry.kind in AFTER_ALL:
                return entry is not next(e for e in self._entries.values() if e.kind not in STREAMS)
            if entry.is_placed and entry.lane.awaits_answer():
                return True  # It may have to be located anew, as after a drop.
        return entry.kind in COMMANDS and not entry.ticket and not entry.lane.has_ticket_room()

    def _stamp(self, command: Entry, ticket: pb.Ticket) -> None:
        now = time.monotonic()
        if command.ticket:
            ticket.age_ms = max(round((now - command.first_sent_at) * 1000), 1)
        else:
            self._last_ticket += 1
            command.ticket, command.first_sent_at = self._last_ticket, now
            self._tickets[command.ticket] = None
            command.lane.count_ticket(command)
        ticket.number, ticket.answered_below = command.ticket, next(iter(self._tickets))

    def _report(self, batch: Entry, reply: pb.Reply) -> None:
        """Events are decoded again only here, so those that are applied cost nothing more."""
        if reply.HasField("error"):
            refusals = [(index, reply.error) for index in range(batch.events)]
        else:
            refusals = [(refusal.event, refusal.error) for refusal in reply.published.refusals]
        if refusals or reply.published.notices:
            events = pb.Publish.FromString(bytes(batch.body)).events
            for index, error in refusals:
                call_back(self._on_refusal, events[index], error_of(error))
            for notice in reply.published.notices:
                call_back(self._on_notice, events[notice.event], notice)

    def _count_answer(self, entry: Entry) -> None:
        with self.lock:
            self.unanswered -= 1
            for barrier in self._barriers:
                barrier.unanswered -= entry.id <= barrier.last_id
            passed = [barrier for barrier in self._barriers if not barrier.unanswered]
            self._barriers = [barrier for barrier in self._barriers if barrier.unanswered]
        for barrier in passed:
            barrier.on_passed()
