"""Streams, and the last-known values that they keep through an outage."""

import threading
from collections.abc import Callable, Iterator

from . import pb
from ._errors import AffectError, call_back, error_of, log
from ._pending import Pending
from ._queue import Queue
from ._values import Value, values

OnError = Callable[[AffectError], object]


class Stream:
    """Runs until `cancel` or an error, and starts over by itself after each reconnect, restore
    and rewind."""

    def __init__(
        self,
        queue: Queue,
        request: pb.Request,
        ready: Pending[None],
        on_reply: Callable[[pb.Reply], object] | None,
        on_error: OnError | None,
    ) -> None:
        self.ready = ready
        """Done once the first snapshot is whole."""
        self.live = False
        """False while what it holds is only the last that was known."""
        self.error: AffectError | None = None
        """Why it ended."""
        self._queue, self._on_reply, self._on_error = queue, on_reply, on_error
        self._ended = False
        self._lock = threading.RLock()
        self._id = queue.submit(request, self._receive, self._break)

    def cancel(self) -> None:
        self._queue.cancel(self._id)
        self._end(AffectError(pb.CODE_UNAVAILABLE, "the stream was cancelled"))

    def _receive(self, reply: pb.Reply) -> None:
        if not reply.HasField("error"):
            self._take(reply)
            return
        self.error = error_of(reply.error)
        self._end(self.error)
        if self._on_error:
            self._on_error(self.error)
        elif not self._queue.closed:
            log.warning("a stream has ended: %r", str(self.error))

    def _take(self, reply: pb.Reply) -> None:
        self._go_live()
        call_back(self._on_reply, reply)

    def _go_live(self) -> None:
        with self._lock:
            self.live = not self._ended
            if not self.ready.done():
                self.ready.set_result(None)

    def _break(self) -> None:
        self.live = False

    def _end(self, error: AffectError) -> None:
        with self._lock:
            self._ended, self.live = True, False
            if not self.ready.done():
                self.ready.set_exception(error)


class Subscription(Stream):
    """The last-known state of each character that it covers: `subscription["ann"]`."""

    def __init__(
        self,
        queue: Queue,
        request: pb.Request,
        ready: Pending[None],
        on_update: Callable[[pb.Update], object] | None,
        on_error: OnError | None,
    ) -> None:
        self._on_update = on_update
        self._states: dict[str, pb.CharacterState] = {}
        self._unconfirmed: set[str] = set()  # Held from before it started over.
        self._pairs: dict[str, dict[str, pb.Pair]] = {}
        self._unconfirmed_pairs: set[tuple[str, str]] = set()
        self._changes: dict[str, pb.CharacterState | None] | None = None
        super().__init__(queue, request, ready, None, on_error)

    def __getitem__(self, name: str) -> pb.CharacterState:
        return self._states[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.states())

    def __contains__(self, name: str) -> bool:
        return name in self._states

    def get(self, name: str) -> pb.CharacterState | None:
        return self._states.get(name)

    def states(self) -> dict[str, pb.CharacterState]:
        with self._lock:
            return dict(self._states)

    def pairs(self, who: str) -> dict[str, pb.Pair]:
        """With `toward_each` or `toward_anyone`: the names that are not as strangers to `who`."""
        with self._lock:
            return dict(self._pairs.get(who, {}))

    def values_toward(self, who: str, toward: str) -> dict[str, Value]:
        """Its outputs toward one of those names: its pair's, or else a stranger's."""
        with self._lock:
            found = self._pairs.get(who, {}).get(toward) or self._states.get(who)
        return values(found) if found else {}

    def changes(self) -> dict[str, pb.CharacterState | None]:
        """The latest of each character that has changed since the last call; None if it has gone.
        A change of one of its pairs counts too. This is how a frame loop hears of updates on its
        own thread."""
        with self._lock:
            changes, self._changes = self._changes, {}
            return dict(self._states) if changes is None else changes

    def _take(self, reply: pb.Reply) -> None:
        update = reply.update
        if update.starts_over:
            self._break()
        states = {state.name: state for state in update.characters}
        self._unconfirmed.difference_update(states, update.gone)
        self._unconfirmed_pairs.difference_update((it.who, it.toward) for it in update.pairs)
        if update.snapshot_end:
            self._add_unconfirmed_as_gone(update)
        with self._lock:
            for name in update.gone:
                self._states.pop(name, None)
                self._pairs.pop(name, None)
            self._states.update(states)
            for pair in update.pairs:
                if pair.gone:
                    self._pairs.get(pair.who, {}).pop(pair.toward, None)
                else:
                    self._pairs.setdefault(pair.who, {})[pair.toward] = pair
            if self._changes is not None:
                for name in (*update.gone, *states, *(pair.who for pair in update.pairs)):
                    self._changes[name] = self._states.get(name)
        if update.snapshot_end:
            self._go_live()
        call_back(self._on_update, update)

    def _break(self) -> None:
        super()._break()
        self._unconfirmed = set(self._states)
        self._unconfirmed_pairs = {(who, it) for who, own in self._pairs.items() for it in own}

    def _add_unconfirmed_as_gone(self, update: pb.Update) -> None:
        update.gone.extend(sorted(self._unconfirmed))
        gone = set(update.gone)
        for who, toward in sorted(self._unconfirmed_pairs):
            if who not in gone:
                update.pairs.add(who=who, toward=toward, gone=True)
        self._unconfirmed.clear()
        self._unconfirmed_pairs.clear()


class Watch(Stream):
    """The last-known truth of an expression, or its word."""

    def __init__(
        self,
        queue: Queue,
        request: pb.Request,
        ready: Pending[None],
        on_fired: Callable[[pb.Fired], object] | None,
        on_error: OnError | None,
    ) -> None:
        self._on_fired = on_fired
        self._true: dict[tuple[str, str], str] = {}  # Each `who` and `toward`, and its word.
        self._unconfirmed: set[tuple[str, str]] = set()  # Held from before it started over.
        self._truth = False  # Of a watch without `self`.
        self.word = ""
        """Without `self`: the word that the expression gives, if it gives one."""
        super().__init__(queue, request, ready, None, on_error)

    @property
    def truth(self) -> bool:
        """With `self`: whether it is true for anyone."""
        return self._truth or bool(self._true)

    def true_for(self) -> set[tuple[str, str]]:
        """With `self`: each character for whom it is true, with its `other`."""
        with self._lock:
            return set(self._true)

    def words(self) -> dict[tuple[str, str], str]:
        """With `self`: the word for each character and its `other`. Where `other` is anyone, those
        who have a stranger's word are left out."""
        with self._lock:
            return {pair: word for pair, word in self._true.items() if word}

    def _take(self, reply: pb.Reply) -> None:
        fired = reply.fired
        if fired.starts_over:
            self._break()
        starts = fired.initial and not fired.who
        if starts:
            for who, toward in sorted(self._unconfirmed):
                was = self._true[who, toward]
                self._note(pb.Fired(time_ms=fired.time_ms, who=who, toward=toward, was=was))
        self._note(fired, starts)

    def _note(self, fired: pb.Fired, starts: bool = False) -> None:
        pair = (fired.who, fired.toward)
        self._unconfirmed.discard(pair)
        with self._lock:
            if not fired.who:
                self._truth = fired.truth and not self._true
                self.word = fired.word
            elif fired.truth:
                self._true[pair] = fired.word
            else:
                self._true.pop(pair, None)
        if starts:
            self._go_live()
        call_back(self._on_fired, fired)

    def _break(self) -> None:
        super()._break()
        self._unconfirmed = set(self._true)
