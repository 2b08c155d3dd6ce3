"""A village for several players, whose shopkeeper and guard act on what they feel and remember."""

import argparse
import asyncio
import contextlib
import sys
from collections import defaultdict
from dataclasses import dataclass

import affect
from affect import pb

SHOPKEEPER, GUARD = "Marta", "Brann"
PLACES = {"square": None, "shop": SHOPKEEPER, "gate": GUARD}  # And who is there.
GIFT, FINE, NAME_MAX, UNREAD_MAX = 5, 10, 24, 1 << 16
HELP = "Go to: square, shop, gate. Do: buy, steal, gift, insult, ask, say TEXT, quit."


def plain(text: str) -> str:
    """No player may send another's terminal a control character."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


@dataclass
class Player:
    writer: asyncio.StreamWriter
    name: str = ""
    place: str = "square"

    def tell(self, text: str) -> None:
        if self.writer.transport.get_write_buffer_size() > UNREAD_MAX:
            self.writer.transport.abort()
        elif not self.writer.is_closing():
            self.writer.write(f"{plain(text)}\r\n".encode())


class Village:
    def __init__(self, client: affect.AsyncClient) -> None:
        self.client = client
        self.players: dict[str, Player] = {}
        self.coins: defaultdict[str, int] = defaultdict(lambda: 50)
        self.hostility = client.watch("hostile(self, other)", who=GUARD, on_fired=self.on_fired)

    def announce(self, place: str, text: str) -> None:
        for player in self.players.values():
            if player.place == place:
                player.tell(text)

    def on_fired(self, fired: pb.Fired) -> None:
        player = self.players.get(fired.toward)
        if fired.truth and player and player.place == "gate":
            self.attack(player)

    def attack(self, player: Player) -> None:
        fine = min(FINE, self.coins[player.name])
        self.coins[player.name] -= fine
        self.announce("gate", f"{GUARD} attacks {player.name}, and takes {fine} coins!")
        player.place = "square"
        player.tell("You wake up in the square.")

    async def price(self, player: Player) -> int:
        state = await self.client.state(SHOPKEEPER, toward=player.name, outputs="price")
        return round(float(state.outputs[0].value.number))

    async def go(self, player: Player, place: str) -> None:
        player.place = place
        self.announce(place, f"{player.name} comes to the {place}.")
        villager = PLACES[place]
        if villager and (villager, player.name) in self.hostility.true_for():
            self.attack(player)
        elif villager:
            opinion = await self.client.opinion(villager, player.name)
            greeting = "Good day" if opinion > -0.1 else "Oh, it's you"
            greeting = "Welcome, dear friend" if opinion > 0.1 else greeting
            self.announce(place, f'{villager}: "{greeting}, {player.name}."')
        if villager == SHOPKEEPER:
            player.tell(f"A loaf costs you {await self.price(player)} coins.")

    def pay(self, player: Player, coins: int) -> bool:
        paid = self.coins[player.name] >= coins
        self.coins[player.name] -= coins if paid else 0
        verb = "pay" if paid else "cannot pay"
        player.tell(f"You {verb} {coins} coins, and have {self.coins[player.name]}.")
        return paid

    def do(self, player: Player, act: str, villager: str, words: str) -> None:
        self.client.act(act, by=player.name, to=villager)
        self.announce(player.place, f"{player.name} {words} {villager}.")

    async def obey(self, player: Player, line: str) -> None:
        verb, _, rest = line.partition(" ")
        match verb.lower(), PLACES[player.place]:
            case place, _ if place in PLACES:
                await self.go(player, place)
            case "say", _:
                self.announce(player.place, f"{player.name} says: {rest}")
            case "buy", "Marta":
                if self.pay(player, await self.price(player)):
                    self.announce("shop", f"{player.name} buys a loaf.")
            case "gift", str(villager):
                if self.pay(player, GIFT):
                    self.do(player, "gift", villager, "gives a present to")
            case "steal", str(villager):
                self.do(player, "steal", villager, "steals from")
                self.coins[player.name] += GIFT
            case "insult", str(villager):
                self.do(player, "insult", villager, "insults")
            case "ask", str(villager):
                feeling = await self.client.describe(villager, toward=player.name)
                player.tell(f'{villager}: "{feeling}"')
                for memory in await self.client.memories(villager, about=player.name):
                    player.tell(memory.text)
            case "buy" | "gift" | "steal" | "insult" | "ask", _:
                player.tell("There is nobody for that here.")
            case _:
                player.tell(HELP)

    def admit(self, player: Player, name: str) -> None:
        if not 0 < len(name) <= NAME_MAX or name != plain(name):
            player.tell(f"A name has 1 to {NAME_MAX} printable letters. Another?")
        elif name.casefold() in map(str.casefold, [SHOPKEEPER, GUARD, *self.players]):
            player.tell("That name is taken. Another?")
        else:
            player.name, self.players[name] = name, player
            player.tell(f"You have {self.coins[name]} coins. {HELP}")
            self.announce("square", f"{name} comes to the square.")

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        player = Player(writer)
        player.tell("Welcome to Elmstead. What is your name?")
        try:
            async for data in reader:
                line = data.decode(errors="replace").strip()
                if line.lower() == "quit":
                    break
                try:
                    if player.name:
                        await self.obey(player, line)
                    else:
                        self.admit(player, line)
                except affect.AffectError as error:
                    player.tell(f"The village is asleep: {error}")
        except ValueError:
            player.tell("That line is too long. Goodbye.")
        except ConnectionError:
            pass
        finally:
            if self.players.pop(player.name, None):
                self.announce(player.place, f"{player.name} leaves.")
            writer.close()

    def gossip(self) -> None:
        """Each tells the other the best news that they lack."""
        with contextlib.suppress(affect.QueueFull):  # The news will keep.
            for teller, listener in (SHOPKEEPER, GUARD), (GUARD, SHOPKEEPER):
                self.client.queue(pb.Event(talk=pb.Talk(by=teller, to=[listener])))


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="affectd's HOST:PORT (default: AFFECT_SERVER, or local)")
    parser.add_argument("--host", default="127.0.0.1", help="for players (default: %(default)s)")
    parser.add_argument("--port", type=int, default=7380, help="0 picks one (default: %(default)s)")
    parser.add_argument("--gossip", type=float, default=20, help="seconds between chats")
    options = parser.parse_args()
    # It waits out any outage, since a watch that gave up would leave the guard asleep for good.
    async with affect.AsyncClient(options.server, world="elmstead", give_up=float("inf")) as client:
        await client.connect()
        village = Village(client)
        await village.hostility.ready
        server = await asyncio.start_server(village.serve, options.host, options.port, limit=1024)
        print("To play: nc", *server.sockets[0].getsockname()[:2], flush=True)
        while True:
            await asyncio.sleep(max(options.gossip, 0.05))
            if client.connected:
                village.gossip()


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except (affect.AffectError, OSError, OverflowError) as failure:
        sys.exit(f"village: {failure}")
    except KeyboardInterrupt:
        pass
