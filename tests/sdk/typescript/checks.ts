/** What the conformance scenario leaves out. `run_checks` of ../conftest.py runs it. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Code, Emotion, pb, type RequestInit, type Update } from "affect-client";

const [direct, relayed] = process.argv.slice(2);
const client = new Client({ server: direct, world: "w" });

async function fault(name: string): Promise<void> {
  console.log(name);
  await once(process.stdin, "data");
}

async function village(): Promise<void> {
  await client.apply({
    clock: pb.Clock.MANUAL,
    acts: { steal: { hasEffect: { case: "effect", value: -0.6 } } },
    groups: { traders: {} },
    outputs: {
      price: "1 - opinion(self, other)",
      dear: "price(self, other) > 1",
      look: "demeanour(self)",
      broken: "1 / fear(self, other)",
    },
  });
  for (const name of ["ann", "zoë"]) client.spawn(name, { groups: ["traders"] });
}

async function questionsSeeTheEventsBeforeThem(): Promise<void> {
  client.act("steal", { by: "p1", to: "ann", seenBy: ["traders"], id: "theft" });
  const opinion = await client.opinion("ann", "p1");
  assert(opinion < 0);
  assert.equal(await client.eval("opinion(ann, p1) < line", { line: 0 }), true);
  assert((await client.state("ann")).dominant);
  assert((await client.why("ann", "p1")).opinion.length);
  assert.equal((await client.memories("zoë", { about: "p1" }))[0].id, "theft");
  assert.match(await client.describe("ann", { ratings: true }), /I feel/);
  const { people } = await client.description("zoë", { toward: "p1" });
  assert.equal(people[0].history[0].memory?.id, "theft");
  const prices = await client.outputs("price", { group: "traders", toward: "p1" });
  assert.equal(prices.size, 2);
  assert(Math.abs(Number(prices.get("ann")?.price) - (1 - opinion)) < 1e-5);
  assert.equal((await client.request({ case: "listWorlds", value: {} })).case, "worlds");
  const digest = client.request({ case: "digest", value: {} }, "nowhere");
  await assert.rejects(digest, { code: Code.NOT_FOUND });
  await assert.rejects(client.watch("1 +").on("end", () => {}).ready, { code: Code.INVALID });
}

async function everyStateHasPlainValues(): Promise<void> {
  const asked = { toward: "p2", outputs: ["price", "dear", "look", "broken"] } as const;
  const traders = client.subscribe("ann", asked);
  await traders.ready;
  const values = { price: 1, dear: false, look: await client.eval("demeanour(ann)") };
  const listed = await client.characters(asked);
  for (const state of [
    traders.states.get("ann"),
    listed.get("ann"),
    await client.state("ann", asked),
  ]) {
    assert.deepEqual(state?.values, values);
    assert.match(state.outputs[3].error?.message ?? "", /zero/);
  }
  // @ts-expect-error: it was not asked for.
  assert.equal(traders.states.get("ann")?.values.prize, undefined);
  await assert.rejects(client.outputs("broken", { toward: "p2" }), /zero/);

  client.act("steal", { by: "p2", to: "ann", id: "slip" });
  const [{ characters }] = (await once(traders, "update")) as [Update];
  assert.equal(characters[0].values.dear, true);
  traders.cancel();
  client.queue({ case: "retract", value: "slip" });
}

async function aBadEventSpoilsNoOther(): Promise<void> {
  const refused: unknown[] = [];
  client.on("refusal", (event) => refused.push(event.kind.case));
  client.feel("ann", Emotion.PRIDE, NaN);
  client.remove("ann\0");
  client.feel("ann", Emotion.PRIDE, 0.5);
  assert.equal(await client.eval("pride(ann)"), 0.5);
  await client.flush();
  assert.deepEqual(refused, ["feel", "remove"]);

  const noticed: string[] = [];
  client.on("notice", (event, notice) => noticed.push(String(event.kind.case), ...notice.path));
  client.act("steal", { by: "p9", seenBy: ["ghost", "ann"] });
  await client.flush();
  assert.deepEqual(noticed, ["act", "seen_by", "0"]);
}

async function largeMessagesTravelInPartsAndPages(): Promise<void> {
  const large = new Client({ server: direct, world: "large" });
  const names = Array.from({ length: 17_000 }, (_, i) => String(i).padStart(64, "0"));
  const characters = Object.fromEntries(names.map((name) => [name, {}]));
  await large.apply({ characters, hasSaved: { case: "saved", value: false } });
  assert.deepEqual([...(await large.characters()).keys()].sort(), names);
  await large.close();
}

async function tick(by: Client): Promise<bigint> {
  const events = [{ kind: { case: "waitMs", value: 1n } } as const];
  const reply = await by.request({ case: "publish", value: { events } } satisfies RequestInit);
  assert(reply.case === "published");
  return reply.value.timeMs;
}

async function moreCommandsThanTicketsWaitTheirTurn(): Promise<void> {
  const far = new Client({ server: relayed, world: "w" });
  const before = await tick(far);
  await fault("lose");
  const times = Promise.all(Array.from({ length: 5000 }, () => tick(far)));
  assert.equal(await far.flush(200), false);
  await fault("restart");
  assert.equal((await times).at(-1), before + 5000n);
  assert.equal(await tick(client), before + 5001n);
  await far.close();
}

async function streamsCatchUpWithWhatTheyMissed(): Promise<void> {
  const far = new Client({ server: relayed, world: "w" });
  const gone: string[] = [];
  const truths: boolean[] = [];
  const traders = far.subscribe("traders").on("update", (update) => gone.push(...update.gone));
  const proud = far.watch("pride(self) > 0.1", { who: "traders" });
  proud.on("fired", ({ who, truth }) => who === "ann" && truths.push(truth));
  const cancelled = far.subscribe("ann");
  await Promise.all([traders.ready, proud.ready, cancelled.ready]);
  cancelled.cancel();
  assert(traders.live && traders.states.size === 2);
  assert.deepEqual(proud.trueFor, [{ who: "ann", toward: "" }]);
  await fault("lose");
  client.remove("zoë");
  client.queue({ case: "reset", value: { to: ["ann"] } });
  await client.flush();
  await fault("restart");
  while (traders.states.has("zoë") || proud.truth) await sleep(10);
  assert.deepEqual([gone, truths], [["zoë"], [true, false]]);
  assert(cancelled.states.get("ann")?.dominant && !traders.states.get("ann")?.dominant);
  await far.close();
}

async function oneSubscriptionServesManyPlayers(): Promise<void> {
  const far = new Client({ server: relayed, world: "w" });
  client.spawn("di", { groups: ["traders"] });
  client.act("steal", { by: "p3", to: ["ann", "di"], id: "first" });
  await client.flush();
  const market = far.subscribe("traders", { towardEach: ["p3", "p4"], outputs: ["dear"] });
  const gone: string[] = [];
  market.on("update", ({ pairs }) => {
    for (const pair of pairs) if (pair.gone) gone.push(`${pair.who} ${pair.toward}`);
  });
  const dear = (who: string) => ["p3", "p4"].filter((it) => market.valuesToward(who, it).dear);
  await market.ready;
  assert.deepEqual([dear("ann"), dear("di")], [["p3"], ["p3"]]);
  assert.deepEqual(market.valuesToward("ann", "p4"), { dear: false });
  await fault("lose");
  client.queue({ case: "retract", value: "first" });
  client.remove("di");
  client.act("steal", { by: "p4", to: "ann", id: "second" });
  await client.flush();
  await fault("restart");
  while (market.states.has("di")) await sleep(10);
  assert.deepEqual([dear("ann"), [...market.pairs.keys()], gone], [["p4"], ["ann"], ["ann p3"]]);
  client.queue({ case: "retract", value: "second" });
  while (market.pairs.size) await sleep(10);
  await far.close();
}

async function gossipAndStagesAreFollowed(): Promise<void> {
  client.spawn("cy");
  const heard: pb.Told[] = [];
  const stages = client.watch("stage(self, other)", { who: "cy" });
  const demeanour = client.watch("demeanour(cy)");
  const ear = client.overhear({ who: "cy" }).on("overheard", ({ told }) => heard.push(...told));
  await Promise.all([stages.ready, demeanour.ready, ear.ready]);
  assert.equal(demeanour.word(), "calm");
  // One rumour changes a stage only if the victim is dear.
  client.queue({ case: "tie", value: { kind: "sibling", who: "cy", to: "ann" } });
  client.act("steal", { by: ["p7", "p8"], to: "ann", id: "raid", with: "ring", at: "mill" });
  const [told] = await client.tell("raid", "ann", "cy");
  assert.deepEqual([...told.actors].sort(), ["p7", "p8"]);
  while (!heard.length || !stages.word("cy", "p8")) await sleep(10);
  assert.equal(heard[0].text, told.text);
  assert.equal(stages.word("cy", "p8"), await client.eval("stage(cy, p8)"));
  await assert.rejects(client.talk("nobody", "cy"), { code: Code.NOT_FOUND });
}

async function misuseIsNamed(): Promise<void> {
  assert.throws(() => new Client({ server: "localhost" }), { code: Code.INVALID });
  const exposed = { server: "game.invalid:7370", token: "secret" }; // It never connects.
  assert.throws(() => new Client(exposed), { code: Code.INVALID });
  await assert.rejects(client.request({ case: "watch", value: {} }), { code: Code.INVALID });
  await client.close();
  assert.throws(() => client.advance(1), { code: Code.UNAVAILABLE });
}

await village();
await questionsSeeTheEventsBeforeThem();
await everyStateHasPlainValues();
await aBadEventSpoilsNoOther();
await largeMessagesTravelInPartsAndPages();
await moreCommandsThanTicketsWaitTheirTurn();
await streamsCatchUpWithWhatTheyMissed();
await oneSubscriptionServesManyPlayers();
await gossipAndStagesAreFollowed();
await misuseIsNamed();
process.stdin.destroy();
