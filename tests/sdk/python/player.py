"""The player of tests/sdk/README.md. Its first argument picks the client."""

import asyncio
import os
import ssl
import sys
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import affect
from affect import pb

T = TypeVar("T")


def say(line: str) -> None:
    os.write(1, f"{line}\n".encode())


class Player:
    def __init__(self, client: affect.Client | affect.AsyncClient) -> None:
        self.client = client
        self.ann: affect.Subscription | None = None

    async def flush(self) -> None:
        if isinstance(self.client, affect.Client):
            self.client.flush()
        else:
            await self.client.flush()

    async def close(self) -> None:
        if isinstance(self.client, affect.Client):
            self.client.close()
        else:
            await self.client.close()

    async def wait(self, pending: affect.Pending[T]) -> T:
        return pending.result() if isinstance(self.client, affect.Client) else await pending

    async def obey(self, verb: str, argument: str) -> str:
        match verb:
            case "follow":
                self.follow()
            case "tick":
                for queued in range(int(argument)):
                    try:
                        self.client.advance(1)
                    except affect.QueueFull:
                        return f"full {queued}"
            case "joy":
                self.client.feel("ann", pb.EMOTION_JOY, float(argument))
            case "act":
                self.client.act(argument, by="bob", to="ann")
            case "send":
                self.send(pb.Request.FromString(bytes.fromhex(argument)))
            case "flush":
                await self.flush()
            case "eval":
                try:
                    value = await self.wait(self.client.eval(argument))
                    return f"value {value:.2f}"
                except affect.AffectError as error:
                    return f"error {error.name}"
            case "last":
                state = self.ann and self.ann.get("ann")
                return f"last {state.intensity:.2f}" if state else "last none"
        return "ok"

    def send(self, request: pb.Request) -> None:
        def show(reply: pb.Reply) -> None:
            say(f"reply {reply.SerializeToString().hex()}")

        def refuse(error: BaseException) -> None:
            assert isinstance(error, affect.AffectError)
            say(f"refused {error.name}")

        if request.WhichOneof("kind") in ("record", "overhear"):
            self.client.stream(request, show, refuse)
        else:
            self.client.request(request).add_done_callback(
                lambda done: refuse(error) if (error := done.exception()) else show(done.result())
            )

    def follow(self) -> None:
        def on_update(update: pb.Update) -> None:
            for state in update.characters:
                say(f"state {state.intensity:.2f}")

        self.ann = self.client.subscribe("ann", on_update=on_update)
        self.client.watch("joy(ann) > 0.5", on_fired=lambda f: say(f"fired {f.truth}".lower()))

    async def rate(self, count: int, flush_every: int) -> int:
        started = time.perf_counter()
        for i in range(count):
            self.client.tag(f"npc{i % 1000}", pb.TAG_GOOD_EVENT, intensity=0.5)
            if (i + 1) % flush_every == 0:
                await self.flush()
        await self.flush()
        return round(count / (time.perf_counter() - started))


Kind = type[affect.Client] | type[affect.AsyncClient]


async def play(kind: Kind, server: str, ca_file: str) -> None:
    client = kind(
        server,
        world=os.environ["WORLD"],
        tls=ssl.create_default_context(cafile=ca_file),
        queue_bytes_max=65536,
        give_up=int(os.environ["GIVE_UP_MS"]) / 1000,
        on_refusal=lambda _, error: say(f"refused {error.name}"),
    )
    player = Player(client)
    while line := await asyncio.to_thread(sys.stdin.readline):
        verb, _, argument = line.strip().partition(" ")
        say(await player.obey(verb, argument))
    await player.close()


async def bench(kind: Kind, server: str, batched: str, single: str) -> None:
    refusals = []
    player = Player(kind(server, world="sdk", on_refusal=lambda _, error: refusals.append(error)))
    await player.wait(player.client.eval("1"))
    say(f"batched {await player.rate(int(batched), 10_000)}")
    say(f"single {await player.rate(int(single), 1)}")
    await player.close()
    if refusals:
        sys.exit(str(refusals[0]))


async def main(flavour: str, mode: str, *arguments: str) -> None:
    modes: dict[str, Callable[..., Awaitable[None]]] = {"play": play, "bench": bench}
    await modes[mode](affect.Client if flavour == "python" else affect.AsyncClient, *arguments)


asyncio.run(main(*sys.argv[1:]))
