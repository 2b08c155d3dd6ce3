import affect
from affect import pb

world = pb.Definition(clock=pb.CLOCK_MANUAL, outputs={"price": "10 - 3 * opinion(self, other)"})
world.acts["steal"].effect = -0.6
world.characters["baker"].SetInParent()

with affect.Client(world="market") as client:
    client.apply(world).result()
    client.act("steal", by="player", to="baker")  # Queued: this never waits.
    print(client.describe("baker", toward="player").result())
    prices = client.outputs("price", toward="player").result()
    print(f"A loaf costs {prices['baker']['price']:.1f}")
