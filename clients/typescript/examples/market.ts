import { Client, pb } from "affect-client";

const client = new Client({ world: "market" });
await client.apply({
  clock: pb.Clock.MANUAL,
  acts: { steal: { hasEffect: { case: "effect", value: -0.6 } } },
  characters: { baker: {} },
  outputs: { price: "10 - 3 * opinion(self, other)" },
});

client.act("steal", { by: "player", to: "baker" }); // Queued: this never waits.
console.log(await client.describe("baker", { toward: "player" }));
const prices = await client.outputs("price", { toward: "player" });
console.log(`A loaf costs ${Number(prices.get("baker")?.price).toFixed(1)}`);
await client.close();
