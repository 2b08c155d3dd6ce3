"""Gets each lane's requests to the node that serves it, tries again, and gives up. It follows
"In a cluster" of docs/reference/programming/protocol.md, and runs on the client's loop."""

import asyncio
import math
import random
import time

from . import pb
from ._address import Servers
from ._errors import AffectError, error_of, log
from ._frames import framed
from ._lanes import CREATORS, Entry, Lane
from ._link import TURN_BYTES, Link
from ._links import Links
from ._pending import Pending
from ._queue import Queue

REST_MIN, REST_MAX, REST_AMONG_OTHERS_MAX = 0.02, 1.0, 0.25  # Seconds.


class Router:
    def __init__(self, queue: Queue, servers: Servers, token: str, give_up: float) -> None:
        self._queue, self._give_up = queue, give_up
        self._links = Links(servers, token, self)
        self._locates: dict[int, tuple[Lane, Entry]] = {}  # By id: the lane and the request.
        self._resting: dict[Lane, None] = {}
        self._alarm: asyncio.TimerHandle | None = None  # Wakes all the resting lanes.
        self._attempts: list[Pending[None]] = []
        self._waking = False

    @property
    def connected(self) -> bool:
        return self._links.home is not None

    def start(self, loop: asyncio.AbstractEventLoop) -> "asyncio.Task[bool]":
        """Cancelling the task closes the links and the queue."""
        self._loop = loop
        self._queue.on_work = self._wake
        task = loop.create_task(asyncio.Event().wait())
        task.add_done_callback(lambda _: self._end())
        return task

    def report_attempt(self, outcome: Pending[None]) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._await_attempt, outcome)

    def on_link_up(self, link: Link) -> None:
        self._queue.denial = None
        if self._links.clustered != self._queue.lanes.clustered:
            self._regroup()
        if not self._links.clustered:
            for lane in self._queue.all_lanes():
                lane.lost_at = None
        self._rouse([lane for lane in self._resting if lane.link is link or lane.world is None])
        self._settle_attempts(None)

    def on_reply(self, reply: pb.Reply) -> None:
        if reply.id in self._locates:
            self._place(*self._locates.pop(reply.id), reply)
        else:
            self._queue.deliver(reply)
        if self._queue.lanes.due:  # Some may have waited for this answer.
            self._wake()

    def on_link_down(self, link: Link, error: AffectError) -> None:
        self._locates = {id: of for id, of in self._locates.items() if of[0].asked is not link}
        lanes = [lane for lane in self._queue.all_lanes() if link in (lane.link, lane.asked)]
        self._set_back(lanes, error, time.monotonic() if link.greeted else link.dialled_at)

    def on_no_link(self, error: AffectError, since: float) -> None:
        if error.code == pb.CODE_DENIED:
            self._queue.denial = error
            self._locates.clear()
            lanes = self._queue.all_lanes()
        else:
            lanes = [lane for lane in self._queue.all_lanes() if not lane.link]
        self._settle_attempts(error)
        self._set_back(lanes, error, since)

    def _await_attempt(self, outcome: Pending[None]) -> None:
        self._attempts.append(outcome)
        if self._queue.closed:
            self._end()
        elif self.connected:
            self._settle_attempts(None)
        else:
            self._links.search()

    def _settle_attempts(self, error: AffectError | None) -> None:
        attempts, self._attempts = self._attempts, []
        for outcome in attempts:
            if error:
                outcome.set_exception(error)
            else:
                outcome.set_result(None)

    def _end(self) -> None:
        self._links.close()
        if self._alarm:
            self._alarm.cancel()
        self._queue.close()
        self._settle_attempts(AffectError(pb.CODE_UNAVAILABLE, "the client was closed"))

    def _regroup(self) -> None:
        self._locates.clear()
        self._resting.clear()
        self._queue.regroup(self._links.clustered)

    def _wake(self) -> None:
        """From any thread."""
        if not self._waking:
            self._waking = True
            self._loop.call_soon_threadsafe(self._pump)

    def _pump(self) -> None:
        self._waking = False
        with self._queue.lock:
            lanes = self._queue.lanes
            lanes.due = {lane: None for lane in lanes.due if self._advance(lane)}

    def _advance(self, lane: Lane) -> bool:
        """True if it is still due."""
        head = lane.head()
        if not head or lane.asked or lane in self._resting:
            return False
        if lane.world is None:
            lane.link = lane.link or self._links.home
        elif head.is_placed and head.id != lane.placed_for and not lane.sent:
            lane.link = None  # The world may be new, and then its node is yet to be picked.
        if lane.link:
            if lane.link.writable():
                frames = self._queue.take(lane, TURN_BYTES)
                lane.link.write(frames)
                if len(frames) >= TURN_BYTES:
                    self._wake()
        elif self._links.home:
            self._locate(lane, head, self._links.home)
        else:
            self._links.search()
        return bool(lane.unsent)

    def _locate(self, lane: Lane, head: Entry, link: Link) -> None:
        locate = pb.Locate(create=head.kind in CREATORS, beside=head.beside)
        request = pb.Request(id=self._queue.next_id(), world=lane.world, locate=locate)
        self._locates[request.id] = (lane, head)
        lane.asked = link
        if link.writable():
            link.write(framed(request.SerializeToString()))

    def _place(self, lane: Lane, head: Entry, reply: pb.Reply) -> None:
        lane.asked = None
        if reply.place.address:
            lane.link, lane.placed_for = self._links.to(reply.place.address), head.id
            if lane.link.greeted:
                self._rouse([lane])
            else:
                self._rest(lane, REST_AMONG_OTHERS_MAX)
        elif not reply.HasField("error"):
            message = f"the world {lane.world!r} is changing nodes"
            self._set_back([lane], AffectError(pb.CODE_UNAVAILABLE, message), time.monotonic())
        elif reply.error.code == pb.CODE_UNAVAILABLE:
            self._set_back([lane], error_of(reply.error), time.monotonic())
        else:
            self._queue.fail([head], error_of(reply.error))
            self._rouse([lane])

    def _set_back(self, lanes: list[Lane], error: AffectError, since: float) -> None:
        """A request is given up only here, just after an attempt has failed."""
        now, lasting = time.monotonic(), error.code != pb.CODE_UNAVAILABLE
        if not lasting and any(lane.busy() and lane.lost_at is None for lane in lanes):
            log.warning("%s", error.message)
        made_by = math.inf if lasting else now - self._give_up
        for lane in lanes:
            lane.link = lane.asked = None
            if not lane.busy():
                continue
            lane.lost_at = since if lane.lost_at is None else lane.lost_at
            # It waits as long as the outage has lasted, which doubles the wait each time.
            longest = REST_AMONG_OTHERS_MAX if self._links.has_others() else REST_MAX
            self._rest(lane, min(max(now - lane.lost_at, REST_MIN), longest))
            self._queue.rewind(lane)
            if lane.lost_at <= made_by:
                self._queue.fail(self._queue.overdue(lane, made_by), error)

    def _rest(self, lane: Lane, seconds: float) -> None:
        self._resting[lane] = None
        if not self._alarm:
            self._alarm = self._loop.call_later(seconds * random.uniform(0.75, 1), self._ring)

    def _ring(self) -> None:
        self._alarm = None
        for lane in self._resting:
            lane.link = None  # Its node has not greeted yet, and may have lost the world meanwhile.
        self._rouse(list(self._resting))

    def _rouse(self, lanes: list[Lane]) -> None:
        with self._queue.lock:
            for lane in lanes:
                self._resting.pop(lane, None)
                self._queue.lanes.due[lane] = None
        if self._alarm and not self._resting:
            self._alarm.cancel()
            self._alarm = None
        self._wake()
