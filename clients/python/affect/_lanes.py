"""Requests in the order that they must keep. In a cluster each world has a lane, and the requests
that need no world share one more. A single daemon gets everything through that one."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from . import pb
from ._link import Link

TICKETS_MAX = 4096
LANES_KEPT = 16384  # Idle lanes past this are dropped, as games keep making instances.
COMMANDS = ("publish", "apply", "drop_world", "move_world", "restore", "rewind")  # With tickets.
CREATORS = ("apply", "restore", "upload")  # Their world may be new.
STREAMS = ("subscribe", "watch", "overhear", "record")
AFTER_ALL = ("sync", "backup", "list_worlds", "erase_everywhere")
ANY_NODE = (
    *AFTER_ALL,
    *("status", "create_token", "revoke_token", "list_tokens", "locate", "list_nodes", "drain"),
)

OnReply = Callable[[pb.Reply], object]


def route_of(request: pb.Request, default_world: str) -> str | None:
    """The world whose node must get it, if any."""
    if request.WhichOneof("kind") in ANY_NODE:
        return None
    world: str = request.world or default_world or request.apply.definition.world
    return world


def is_placed(request: pb.Request) -> bool:
    """Whether a node may have to be picked for it. One with a handle follows its first piece."""
    follows = request.upload.handle or request.restore.handle
    return request.WhichOneof("kind") in CREATORS and not follows


@dataclass(slots=True)
class Entry:
    id: int
    kind: str
    world: str  # Empty if the body names one.
    route: str | None
    body: bytearray  # An encoded Request; of a batch, an encoded Publish.
    made_at: float
    on_reply: OnReply | None = None
    on_break: Callable[[], object] | None = None  # Of a stream, for when its connection is lost.
    is_placed: bool = False
    beside: str = ""  # Of a fork: the world that it copies.
    events: int = 0  # Above 0 in a batch.
    ticket: int = 0
    first_sent_at: float = 0
    lane: "Lane" = field(init=False)


class Lane:
    def __init__(self, world: str | None) -> None:
        self.world = world
        self.sent: dict[int, Entry] = {}
        self.unsent: OrderedDict[int, Entry] = OrderedDict()
        self.link: Link | None = None
        self.placed_for = 0  # The id of the request for which it was last located.
        self.asked: Link | None = None  # While a Locate is on its way.
        self.lost_at: float | None = None  # Since when nothing has served it.
        self._turns: OrderedDict[int, int] = OrderedDict()  # Of its unanswered commands, by id.
        self._last_turn = 0

    def busy(self) -> bool:
        return bool(self.sent or self.unsent)

    def head(self) -> Entry | None:
        return next(iter(self.unsent.values()), None)

    def awaits_answer(self) -> bool:
        return any(entry.kind not in STREAMS for entry in self.sent.values())

    def has_ticket_room(self) -> bool:
        """A world keeps a limited number of answers, from the oldest unanswered command on."""
        return (
            not self._turns or self._last_turn + 1 - next(iter(self._turns.values())) < TICKETS_MAX
        )

    def count_ticket(self, command: Entry) -> None:
        self._last_turn += 1
        self._turns[command.id] = self._last_turn

    def remove(self, entry: Entry) -> None:
        if not self.sent.pop(entry.id, None):
            del self.unsent[entry.id]
        self._turns.pop(entry.id, None)

    def rewind(self) -> list[Entry]:
        """Returns what had been sent, and is now to be sent again."""
        sent, self.sent = self.sent, {}
        if sent:
            self.unsent = OrderedDict(sent | self.unsent)
        return list(sent.values())


class Lanes:
    def __init__(self, clustered: bool) -> None:
        self.clustered = clustered
        self.by_world: dict[str | None, Lane] = {}
        self.due: dict[Lane, None] = {}  # Those that may have something to do, in order.
        self._sweep_at = LANES_KEPT

    def add(self, entry: Entry) -> None:
        world = entry.route if self.clustered else None
        lane = entry.lane = self.by_world.get(world) or self._open(world)
        lane.unsent[entry.id] = entry
        if entry.ticket:
            lane.count_ticket(entry)
        self.due[lane] = None

    def _open(self, world: str | None) -> Lane:
        if len(self.by_world) >= self._sweep_at:
            # The lane of no world stays, as a backup's pieces come through one connection.
            self.by_world = {
                w: lane for w, lane in self.by_world.items() if w is None or lane.busy()
            }
            self._sweep_at = max(LANES_KEPT, 2 * len(self.by_world))
        lane = self.by_world[world] = Lane(world)
        return lane
