"""What a game says and asks. No call here waits: each queues, or raises QueueFull.
With `at`, a question is answered as of that moment in the world's history."""

import os
import ssl
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from . import _speech, _steps, pb
from ._address import Servers
from ._errors import AffectError, check_applied, checked, log
from ._lanes import STREAMS
from ._pending import Pending
from ._queue import BATCH_MAX, OnNotice, OnRefusal, Queue
from ._router import Router
from ._streams import OnError, Stream, Subscription, Watch
from ._values import Value, plain, values, wrapped

T = TypeVar("T")
Names = str | Sequence[str]
"""One name or several. A group stands for its members."""


def listed(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def checked_values(state: pb.CharacterState) -> dict[str, Value]:
    for output in state.outputs:
        checked(output)
    return values(state)


def log_refusal(event: pb.Event, error: AffectError) -> None:
    log.warning("an event (%s) failed: %r", event.WhichOneof("kind"), str(error))


def log_notice(event: pb.Event, notice: pb.Notice) -> None:
    log.warning("an event (%s) has a notice: %r", event.WhichOneof("kind"), notice.message)


class Calls:
    _worker: threading.Thread

    def __init__(
        self,
        server: str | None = None,
        *,
        world: str | None = None,
        token: str | None = None,
        tls: bool | ssl.SSLContext = False,
        allow_plaintext: bool = False,
        give_up: float = 30.0,
        queue_bytes_max: int = 16 << 20,
        on_refusal: OnRefusal = log_refusal,
        on_notice: OnNotice = log_notice,
    ) -> None:
        """Connects at the first request.

        server: HOST:PORT, after tls:// for TLS; else AFFECT_SERVER, else 127.0.0.1:7370.
            For a cluster, any of its nodes, or several with commas between them.
        world: for requests that name none; else AFFECT_WORLD. Optional while there is one.
        token: else AFFECT_TOKEN.
        tls: True verifies the daemon by the system's certificates; or give a context.
        allow_plaintext: sends the token beyond loopback even without TLS.
        give_up: the seconds that a request or stream outlasts an unreachable daemon.
        queue_bytes_max: the room for unanswered requests.
        on_refusal: gets each queued event that was not applied, or may not have been.
        on_notice: gets each that was applied, but not quite as it was written.
        """
        server = server or os.environ.get("AFFECT_SERVER") or "127.0.0.1:7370"
        world = os.environ.get("AFFECT_WORLD", "") if world is None else world
        token = os.environ.get("AFFECT_TOKEN", "") if token is None else token
        servers = Servers(server, tls, private=bool(token) and not allow_plaintext)
        self._queue = Queue(world, queue_bytes_max, on_refusal, on_notice)
        self._router = Router(self._queue, servers, token, give_up)
        self._start()

    def _start(self) -> None:
        raise NotImplementedError

    @property
    def connected(self) -> bool:
        return self._router.connected

    @property
    def unanswered(self) -> int:
        """Requests that await their reply, streams aside. A batch of events counts as one."""
        return self._queue.unanswered

    # Events

    def queue(self, event: pb.Event) -> None:
        """Events travel in batches, and keep their place among other requests."""
        self._queue.add_event(event)

    def tag(
        self, to: Names, *tags: pb.Tag, intensity: float = 1, by: str = "", cause: str = ""
    ) -> None:
        tagged = pb.Tagged(to=listed(to), tags=tags, intensity=intensity, by=by, cause=cause)
        self.queue(pb.Event(tag=tagged))

    def act(
        self,
        act: str,
        by: Names,
        to: Names = (),
        *,
        seen_by: Names = (),
        intensity: float = 1,
        id: str = "",
        on_behalf_of: str = "",
        accident: bool = False,
        hidden: bool = False,
        alleged: bool = False,
        with_: str = "",
        at: str = "",
    ) -> None:
        """A deed, by one or by several together. Its `id` lets later events tell, reveal or
        retract it. `with_` is the thing, and `at` the place."""
        first, *others = listed(by) or [""]
        deed = pb.Deed(
            act=act,
            by=first,
            also_by=others,
            to=listed(to),
            seen_by=listed(seen_by),
            intensity=intensity,
            id=id,
            on_behalf_of=on_behalf_of,
            accident=accident,
            hidden=hidden,
            alleged=alleged,
            at=at,
        )
        setattr(deed, "with", with_)  # A keyword in Python.
        self.queue(pb.Event(act=deed))

    def feel(self, to: Names, emotion: pb.Emotion, intensity: float, *, by: str = "") -> None:
        level = pb.Level(emotion=emotion, intensity=intensity)
        self.queue(pb.Event(feel=pb.Feel(to=listed(to), levels=[level], by=by)))

    def spawn(self, name: str, archetype: str = "", *, groups: Names = ()) -> None:
        profile = pb.Profile(archetype=archetype, groups=listed(groups))
        self.queue(pb.Event(spawn=pb.Spawn(name=name, profile=profile)))

    def remove(self, name: str) -> None:
        self.queue(pb.Event(remove=name))

    def advance(self, ms: int) -> None:
        """Moves the world's clock forward."""
        self.queue(pb.Event(wait_ms=ms))

    # Requests

    def request(self, request: pb.Request) -> Pending[pb.Reply]:
        """Any request that is no stream. Refusals of single events are inside the reply."""
        if request.WhichOneof("kind") in STREAMS:
            raise AffectError(pb.CODE_INVALID, "that request is a stream; use stream()")
        return self._call(request, lambda reply: reply)

    def talk(self, by: str, to: Names) -> Pending[list[pb.Told]]:
        """One character tells each listener the best news that it lacks. Gives what was said."""
        return self._say(pb.Event(talk=pb.Talk(by=by, to=listed(to))))

    def tell(self, id: str, by: str, to: Names) -> Pending[list[pb.Told]]:
        """One character tells of that deed. Gives what was said to those for whom it was news."""
        return self._say(pb.Event(tell=pb.Tell(id=id, by=by, to=listed(to))))

    def speech_tool(self) -> Pending[_speech.SpeechTool]:
        """By it, a language model turns a line of talk into one of the world's spoken acts."""
        query = pb.Query(questions=[pb.Question(speech_tool=True)])
        return self._ask(query, lambda answer: _speech.tool_of(answer.speech_tool), None)

    def report_speech(
        self, arguments: _speech.Arguments, by: str, to: Names, *, seen_by: Names = ()
    ) -> Pending[pb.Deed | None]:
        """Checks the model's arguments for that tool, and publishes their deed. Gives the deed,
        or None if the model found no act in the line."""
        text = _speech.text_of(arguments)
        speech = pb.Speech(arguments=text, by=by, to=listed(to), seen_by=listed(seen_by))
        return self._run(_speech.report(speech))

    def apply(
        self,
        definition: pb.Definition,
        *,
        merge: bool = False,
        allow_drop: bool = False,
        allow_expiry: bool = False,
        allow_other_world: bool = False,
    ) -> Pending[pb.Applied]:
        """Creates the world, or replaces its definition. The options are those of pb.Apply."""
        apply = pb.Apply(
            definition=definition,
            merge=merge,
            allow_drop=allow_drop,
            allow_expiry=allow_expiry,
            allow_other_world=allow_other_world,
        )
        return self._call(pb.Request(apply=apply), lambda reply: reply.applied)

    def eval(
        self,
        expression: str,
        variables: Mapping[str, Value] | None = None,
        *,
        at: pb.Moment | None = None,
    ) -> Pending[Value]:
        """`variables` gives values to its bare names, as in `joy(ann) > line`."""
        query = pb.Query(questions=[pb.Question(expression=expression)])
        for name, value in (variables or {}).items():
            query.variables[name].CopyFrom(wrapped(value))
        return self._ask(query, lambda answer: plain(answer.value), at)

    def state(
        self,
        who: str,
        *,
        toward: str = "",
        detail: pb.Detail = pb.DETAIL_LEVELS,
        outputs: Names = (),
        at: pb.Moment | None = None,
    ) -> Pending[pb.CharacterState]:
        question = pb.Question(who=who, toward=toward)
        query = pb.Query(questions=[question], detail=detail, outputs=listed(outputs))
        return self._ask(query, lambda answer: answer.state, at)

    def opinion(self, who: str, of: str, *, at: pb.Moment | None = None) -> Pending[float]:
        """From -1 to 1."""
        query = pb.Query(questions=[pb.Question(who=who, toward=of)], detail=pb.DETAIL_BRIEF)
        return self._ask(query, lambda answer: answer.state.opinion, at)

    def why(self, who: str, of: str = "", *, at: pb.Moment | None = None) -> Pending[pb.Why]:
        """The ranked causes of its feelings and mood, and of its opinion of `of`."""
        query = pb.Query(questions=[pb.Question(why=who, toward=of)])
        return self._ask(query, lambda answer: answer.why, at)

    def memories(
        self, who: str, *, about: str = "", act: str = "", at: pb.Moment | None = None
    ) -> Pending[list[pb.Memory]]:
        """Newest first."""
        question = pb.Question(memories=pb.MemoryFilter(who=who, about=about, act=act))
        query = pb.Query(questions=[question])
        return self._ask(query, lambda answer: list(answer.memories.memories), at)

    def describe(
        self,
        who: str,
        *,
        toward: str = "",
        long_form: bool = False,
        ratings: bool = False,
        at: pb.Moment | None = None,
    ) -> Pending[str]:
        """How it feels, in words."""
        asked = pb.Describe(who=who, long_form=long_form, ratings=ratings)
        question = pb.Question(describe=asked, toward=toward)
        return self._ask(pb.Query(questions=[question]), lambda answer: answer.description.text, at)

    def description(
        self, who: str, *, toward: str = "", at: pb.Moment | None = None
    ) -> Pending[pb.Description]:
        """The long form with its parts as data, for a prompt of your own."""
        question = pb.Question(describe=pb.Describe(who=who, long_form=True), toward=toward)
        return self._ask(pb.Query(questions=[question]), lambda answer: answer.description, at)

    def characters(
        self,
        group: str = "",
        *,
        toward: str = "",
        detail: pb.Detail = pb.DETAIL_LEVELS,
        outputs: Names = (),
        at: pb.Moment | None = None,
    ) -> Pending[dict[str, pb.CharacterState]]:
        """Everyone, or a group's members, however many pages that takes."""
        page = pb.List(group=group, toward=toward, detail=detail, outputs=listed(outputs))
        return self._list(page, lambda state: state, at)

    def outputs(
        self, outputs: Names, *, group: str = "", toward: str = "", at: pb.Moment | None = None
    ) -> Pending[dict[str, dict[str, Value]]]:
        """By character and output, such as a whole market's prices for one player."""
        page = pb.List(group=group, toward=toward, outputs=listed(outputs), detail=pb.DETAIL_BRIEF)
        return self._list(page, checked_values, at)

    def export(self, *, cast: bool = False, at: pb.Moment | None = None) -> Pending[pb.Definition]:
        """The world's definition; with `cast`, with the characters that it has by then."""
        request = pb.Request(export_world=pb.Export(cast=cast), at=at)
        return self._call(request, lambda reply: reply.definition)

    def digest(self, *, at: pb.Moment | None = None) -> Pending[str]:
        """A hash of the world's state."""
        return self._call(pb.Request(digest=pb.Digest(), at=at), lambda reply: reply.digest)

    # The past

    def save(self, *, at: pb.Moment | None = None) -> Pending[bytes]:
        """The whole world, for `restore`."""
        return self._run(_steps.save(at))

    def restore(
        self, save: bytes, *, world: str = "", replace: bool = False
    ) -> Pending[pb.Restored]:
        """Makes `world` from a save; else the client's world, else the one that was saved.
        Await it before you go on, since later calls can overtake a save of over 4 MiB."""
        return self._run(_steps.restore(bytes(save), world or self._queue.world, replace))

    def rewind(self, to: pb.Moment, *, dry_run: bool = False) -> Pending[pb.Restored]:
        """Takes the world back, as to `pb.Moment(ago_ms=60_000)`."""
        return self._rewind(pb.Rewind(to=to, dry_run=dry_run))

    def undo_rewind(self, *, dry_run: bool = False) -> Pending[pb.Restored]:
        """Takes it to just before the last rewind, or the last restore that replaced it."""
        return self._rewind(pb.Rewind(undo=True, dry_run=dry_run))

    def fork(self, name: str, *, at: pb.Moment | None = None) -> Pending[pb.Applied]:
        """Makes an unsaved copy of the client's world, with all that its characters remember."""
        apply = pb.Apply(with_state=True)
        setattr(apply, "from", self._queue.world)  # A keyword in Python.
        return self._call(pb.Request(world=name, apply=apply, at=at), lambda reply: reply.applied)

    def history(
        self,
        who: str = "",
        of: str = "",
        *,
        since: pb.Moment | None = None,
        until: pb.Moment | None = None,
        limit: int = 0,
        samples: int = 0,
    ) -> Pending[pb.Chronicle]:
        """What befell a character, or what a player did. The options are those of pb.History."""
        asked = pb.History(who=who, of=of, since=since, until=until, limit=limit, samples=samples)
        return self._run(_steps.history(asked))

    def playback(
        self, since: pb.Moment, until: pb.Moment | None = None
    ) -> Pending[list[pb.Recorded]]:
        """The batches of events that the world applied in that span."""
        return self._run(_steps.playback(pb.Playback(since=since, until=until)))

    # Streams

    def subscribe(
        self,
        who: Names = (),
        *,
        toward: str = "",
        toward_each: Names = (),
        toward_anyone: bool = False,
        outputs: Names = (),
        threshold: float | None = None,
        detail: pb.Detail = pb.DETAIL_LEVELS,
        cues: bool = False,
        on_update: Callable[[pb.Update], object] | None = None,
        on_error: OnError | None = None,
    ) -> Subscription:
        """Follows characters and groups; by default, the whole world."""
        subscribe = pb.Subscribe(
            who=listed(who),
            toward=toward,
            toward_each=listed(toward_each),
            toward_anyone=toward_anyone,
            outputs=listed(outputs),
            threshold=threshold,
            detail=detail,
            cues=cues,
        )
        request = pb.Request(subscribe=subscribe)
        return Subscription(self._queue, request, Pending(self._worker), on_update, on_error)

    def watch(
        self,
        expression: str,
        *,
        who: Names = (),
        toward: str = "",
        hysteresis: float = 0,
        on_fired: Callable[[pb.Fired], object] | None = None,
        on_error: OnError | None = None,
    ) -> Watch:
        """Follows a truth or a word; with `self` in the expression, for each character in `who`."""
        watch = pb.Watch(
            expression=expression, who=listed(who), toward=toward, hysteresis=hysteresis
        )
        request = pb.Request(watch=watch)
        return Watch(self._queue, request, Pending(self._worker), on_fired, on_error)

    def overhear(
        self,
        on_overheard: Callable[[pb.Overheard], object],
        *,
        who: Names = (),
        about: str = "",
        on_error: OnError | None = None,
    ) -> Stream:
        """Follows who tells whom what. What is said during an outage is missed."""

        def take(reply: pb.Reply) -> None:
            if reply.overheard.told or reply.overheard.skipped:
                on_overheard(reply.overheard)

        overhear = pb.Overhear(who=listed(who), about=about)
        return self.stream(pb.Request(overhear=overhear), take, on_error)

    def stream(
        self,
        request: pb.Request,
        on_reply: Callable[[pb.Reply], object],
        on_error: OnError | None = None,
    ) -> Stream:
        """Any `subscribe`, `watch`, `overhear` or `record`, with its replies as they come."""
        if request.WhichOneof("kind") not in STREAMS:
            raise AffectError(pb.CODE_INVALID, "that request is no stream; use request()")
        return Stream(self._queue, request, Pending(self._worker), on_reply, on_error)

    def _attempt(self) -> Pending[None]:
        if self._queue.closed:
            raise AffectError(pb.CODE_UNAVAILABLE, "the client is closed")
        outcome: Pending[None] = Pending(self._worker)
        self._router.report_attempt(outcome)
        return outcome

    def _answered(self) -> Pending[None]:
        passed: Pending[None] = Pending(self._worker)
        self._queue.after_answers(lambda: passed.set_result(None))
        return passed

    def _call(self, request: pb.Request, pick: Callable[[pb.Reply], T]) -> Pending[T]:
        result: Pending[T] = Pending(self._worker)

        def settle(reply: pb.Reply) -> None:
            try:
                checked(reply)
                result.set_result(pick(reply))
            except AffectError as error:
                result.set_exception(error)

        self._queue.submit(request, settle)
        return result

    def _say(self, event: pb.Event) -> Pending[list[pb.Told]]:
        def pick_told(reply: pb.Reply) -> list[pb.Told]:
            check_applied(reply.published)
            return list(reply.published.told)

        return self._call(pb.Request(publish=pb.Publish(events=[event])), pick_told)

    def _rewind(self, rewind: pb.Rewind) -> Pending[pb.Restored]:
        return self._call(pb.Request(rewind=rewind), lambda reply: reply.restored)

    def _ask(
        self, query: pb.Query, pick: Callable[[pb.Answer], T], at: pb.Moment | None
    ) -> Pending[T]:
        def pick_answer(reply: pb.Reply) -> T:
            checked(reply.answers.answers[0])
            return pick(reply.answers.answers[0])

        return self._call(pb.Request(query=query, at=at), pick_answer)

    def _list(
        self, page: pb.List, pick: Callable[[pb.CharacterState], T], at: pb.Moment | None
    ) -> Pending[dict[str, T]]:
        page.limit = BATCH_MAX
        return self._run(_steps.listing(pb.Request(list=page, at=at), pick))

    def _run(self, steps: _steps.Steps[T]) -> Pending[T]:
        return _steps.run(steps, self._queue, Pending(self._worker))
