import asyncio

import affect
from affect import pb


async def main() -> None:
    async with affect.AsyncClient(world="gate") as client:
        await client.apply(pb.Definition(characters={"guard": pb.Profile()}))
        changes: asyncio.Queue[pb.Fired] = asyncio.Queue()
        client.watch("fear(guard) > 0.2", on_fired=changes.put_nowait)
        client.tag("guard", pb.TAG_BAD_LIKELY_FUTURE_EVENT, cause="wolves")
        while not (await changes.get()).truth:
            pass
        print("The guard rings the bell.", await client.describe("guard"))


asyncio.run(main())
