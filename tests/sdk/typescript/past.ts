/** Saves and history, as ../test_past.py describes them. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Code } from "affect-client";

const server = process.argv[2];
const client = new Client({ server, world: "w" });
const start = { timeMs: 0 };
const at = { timeMs: 1000 }; // Before the theft.

async function fault(name: string): Promise<void> {
  console.log(name);
  await once(process.stdin, "data");
}

const save = await client.save();
client.advance(2000);
client.spawn("bob");
client.act("steal", { by: "p1", to: ["ann", "bob"] });
client.advance(3000);
const robbed = await client.digest();

assert((await client.opinion("ann", "p1")) < 0);
assert.equal(await client.opinion("ann", "p1", { at }), 0);
assert.equal(await client.eval("anger(ann)", {}, { at: { agoMs: 4000 } }), 0);
assert.deepEqual([...(await client.characters({ at })).keys()], ["ann"]);
assert.deepEqual(Object.keys((await client.export({ cast: true, at })).characters), ["ann"]);
assert.notEqual(await client.digest({ at }), robbed);
assert.equal((await client.fork("then", { at })).characters, 1);
assert((await client.restore(await client.save({ at }), { world: "old" })).created);
const { entries, samples } = await client.history("ann", { of: "p1", since: start, samples: 5 });
assert.equal(entries.find(({ act }) => act === "steal")?.timeMs, 2000n);
assert.equal(samples.length, 5);
const events = (await client.playback(start)).flatMap((batch) => batch.events);
assert(events.some(({ kind }) => kind.case === "act"));

const everyone = client.subscribe();
const angry = client.watch("anger(self) > 0");
await Promise.all([everyone.ready, angry.ready]);

async function streamsComeTo(count: number, angered: number): Promise<void> {
  while (everyone.states.size !== count || angry.trueFor.length !== angered || !angry.live) {
    await sleep(10);
  }
  assert.equal(angry.truth, angered > 0);
}

assert.equal((await client.rewind(at, { dryRun: true })).characters, 1);
assert.equal(await client.digest(), robbed);
assert.equal((await client.rewind(at)).replacedMs, 5000n);
await streamsComeTo(1, 0);
await client.undoRewind();
await streamsComeTo(2, 2);

await fault("lose");
const rewound = client.rewind({ agoMs: 1000 });
await fault("restart");
assert.equal((await rewound).timeMs, 4000n);

await assert.rejects(client.restore(save), { code: Code.CONFLICT });
assert.equal((await client.restore(save, { replace: true })).replacedMs, 4000n);
await streamsComeTo(1, 0);

const world = process.env.LARGE;
if (world) {
  const large = new Client({ server, world });
  const pieces = await large.save();
  assert(pieces.length > 4 << 20);
  await large.request({ case: "dropWorld", value: {} });
  const nameless = new Client({ server });
  assert.equal((await nameless.restore(pieces)).world, world);
  await Promise.all([large.close(), nameless.close()]);
}

await client.close();
process.stdin.destroy();
