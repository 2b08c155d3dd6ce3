/** A real server and real clients. `run_checks` of tests/sdk/conftest.py runs it. */
import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Client as Affect, type Names } from "affect-client";
import { VillageRoom, type VillageState } from "affect-colyseus";
import { Client, type Room } from "colyseus.js";

type Seat = Room<VillageState>;

const [direct, relayed] = process.argv.slice(2);
/** The test's own view of the world. */
const world = new Affect({ server: direct });
const affect = new Affect({ server: relayed, giveUpMs: Infinity, queueBytesMax: 8192 });

const streams: { stream: { live: boolean }; toward: Names }[] = [];
const subscribe = affect.subscribe.bind(affect);
affect.subscribe = (...asked) => {
  const stream = subscribe(...asked);
  streams.push({ stream, toward: asked[1]?.towardEach ?? [] });
  return stream;
};
const live = () => streams.filter(({ stream }) => stream.live);
const followed = () =>
  live()
    .flatMap(({ toward }) => toward)
    .sort()
    .join(" ");

class Guests extends VillageRoom {
  affect = affect;
  places: Record<string, string[]> = {
    "the mill": ["baker", "miller", "rival", "guard"],
    "the millrace": ["mia"],
    "the woods": ["hermit"],
  };
  acts = ["steal", "apologise", "greet"];
}

class Village extends Guests {
  cooldownMs = 0;

  static async onAuth(token: string) {
    return { account: token, label: token === "kay" ? "Sir Kay" : undefined };
  }
}

class Misspelt extends Guests {
  places = { "the mill": ["bakr"] };
}

const peasants = Array.from({ length: 150 }, (_, i) => `peasant${i}`);

class Fair extends Guests {
  affect = world;
  places = { "the square": peasants };
}

const errors: string[] = [];
const logger = { ...console, error: (text: unknown) => errors.push(String(text)) };
const transport = new WebSocketTransport();
const server = new Server({ transport, logger, greet: false, gracefullyShutdown: false });
server.define("village", Village);
server.define("fair", Fair);
server.define("guests", Guests);
server.define("misspelt", Misspelt);
await server.listen(0, "127.0.0.1");
const address = `ws://127.0.0.1:${(transport.server?.address() as AddressInfo).port}`;

async function fault(name: string): Promise<void> {
  console.log(name);
  await once(process.stdin, "data");
}

async function until(condition: () => unknown): Promise<void> {
  const deadline = performance.now() + 30_000;
  while (!(await condition())) {
    assert(performance.now() < deadline, `never true: ${String(condition)}\n${errors.join("\n")}`);
    await sleep(10);
  }
}

function clientOf(account: string): Client {
  const client = new Client(address);
  client.auth.token = account;
  return client;
}

const roomOf = (seat: Seat) => matchMaker.getLocalRoomById(seat.roomId) as VillageRoom;
const villager = (seat: Seat, name: string) => seat.state.villagers?.get(name);
const price = (seat: Seat, who = "baker", of = seat) =>
  seat.state.players?.get(of.sessionId)?.prices?.get(who) ?? NaN;

function refusal(seat: Seat, type: string, message: unknown): Promise<string> {
  seat.send(type, message);
  return new Promise((resolve) => seat.onMessage("refused", resolve));
}

/** Resolves once the room has dealt with all that this client has sent. */
async function heard(seat: Seat): Promise<void> {
  assert.equal(await refusal(seat, "walk", "nowhere"), "no such place");
}

async function agrees(seat: Seat, name: string): Promise<void> {
  await heard(seat);
  await affect.flush();
  const exact = Number(await world.eval(`price(baker, ${name})`));
  await until(() => Math.abs(price(seat) - exact) < 0.01);
}

const kay = await clientOf("kay").joinOrCreate<VillageState>("village");
const bo = await clientOf("bo").joinOrCreate<VillageState>("village");
const cy = await clientOf("cy").create<VillageState>("village");

async function aTheftShowsInEveryRoom(): Promise<void> {
  await until(() => [kay, bo, cy].every((seat) => price(seat) === 1));
  assert.equal(villager(bo, "baker")?.mood, "calm");
  kay.send("act", { act: "steal", to: "baker" });
  for (const seat of [kay, bo, cy]) {
    await until(() => villager(seat, "baker")?.line.includes("Sir Kay"));
    assert.equal(villager(seat, "baker")?.mood, "irritable");
  }
  await agrees(kay, "player_kay");
  assert(price(kay) > 1.05 && price(kay, "miller") > 1);
  assert.deepEqual([price(kay, "hermit"), price(bo), price(cy)], [1, 1, 1]);
}

async function pricesArePrivate(): Promise<void> {
  const late = await clientOf("di").joinById<VillageState>(kay.roomId);
  await until(() => price(late) === 1 && kay.state.players.has(late.sessionId));
  assert.equal(late.state.players.get(kay.sessionId)?.label, "Sir Kay");
  for (const seat of [kay, bo, late]) {
    for (const other of [kay, bo, late])
      assert.equal(isNaN(price(seat, "baker", other)), seat !== other);
  }
  await late.leave();
}

async function amendsBringADiscount(): Promise<void> {
  world.advance(86_400_000);
  await world.flush();
  kay.send("act", { act: "apologise", to: "baker" });
  kay.send("walk", "the millrace");
  await heard(kay);
  const room = roomOf(kay);
  const baker = room.state.villagers.get("baker")!;
  baker.place = "the millrace";
  room.report(room.clients.getById(kay.sessionId)!, "save_life", "mia");
  baker.place = "the mill";
  affect.advance(3 * 86_400_000);
  await agrees(kay, "player_kay");
  await until(() => villager(bo, "baker")?.mood === "calm");
  assert(price(kay) < 0.95 && price(bo) === 1);
}

async function messagesAreNotTrusted(): Promise<void> {
  const before = await world.digest();
  for (const deed of [undefined, null, 7, "steal", [], { act: ["steal"] }, { act: "save_life" }]) {
    assert.equal(await refusal(bo, "act", deed), "no such act");
  }
  for (const to of [undefined, "hermit", "traders", "player_kay", ["baker"], "constructor"]) {
    assert.equal(await refusal(bo, "act", { act: "steal", to }), "no such villager here");
  }
  for (const place of [undefined, "constructor", ["the woods"]]) {
    assert.equal(await refusal(bo, "walk", place), "no such place");
  }
  await affect.flush();
  assert.equal(await world.digest(), before);

  const extras = { by: "player_cy", onBehalfOf: "player_cy", seenBy: ["hermit"], hidden: true };
  bo.send("act", { act: "steal", to: "baker", ...extras });
  await agrees(bo, "player_bo");
  const counts = ["guard, player_bo", "hermit, player_bo", "baker, player_cy"];
  assert.deepEqual(await Promise.all(counts.map((it) => world.eval(`memories(${it})`))), [1, 0, 0]);
}

async function nobodyChoosesWhoTheyAre(): Promise<void> {
  const wishes = { account: "kay", acts: ["murder"], cooldownMs: 0 };
  const guest = await clientOf("kay").create<VillageState>("guests", wishes);
  await until(() => price(guest) === 1);
  assert.equal(await refusal(guest, "act", { act: "murder", to: "baker" }), "no such act");
  guest.send("act", { act: "greet", to: "guard" });
  assert.equal(await refusal(guest, "act", { act: "greet", to: "guard" }), "too soon");
  await guest.leave();
  await assert.rejects(clientOf("no one").joinById(kay.roomId), /must return an `account`/);
}

/** The daemon applies deeds whose answers are lost, so the client sends them again. */
async function aKillLosesAndDoublesNothing(): Promise<void> {
  const since = { timeMs: (await world.history("hermit")).untilMs };
  world.advance(1);
  await world.flush();
  const deeds = async () =>
    (await world.playback(since))
      .flatMap(({ events }) => events)
      .filter(({ kind }) => kind.case === "act" && kind.value.by === "player_cy").length;
  await fault("lose");
  cy.send("act", { act: "steal", to: "baker" });
  await until(async () => (await deeds()) === 1);
  const late = await clientOf("bo").create<VillageState>("village");
  const refused: string[] = [];
  cy.onMessage("refused", (reason: string) => refused.push(reason));
  for (let i = 0; i < 200; i++) cy.send("act", { act: "greet", to: "guard" });
  cy.send("walk", "nowhere");
  await until(() => refused.includes("no such place"));
  const turnedAway = refused.filter((reason) => reason === "try again later").length;
  assert(turnedAway > 0 && turnedAway < 200);
  assert.equal(price(cy), 1);

  await fault("restart");
  await agrees(cy, "player_cy");
  await agrees(late, "player_bo");
  assert(price(cy) > 1.05 && price(late) > 1.05);
  assert.equal(await deeds(), 201 - turnedAway);
  await late.leave();
}

async function theGoneLeaveTheState(): Promise<void> {
  world.queue({ case: "die", value: { who: "rival" } });
  world.remove("hermit");
  await until(() => villager(bo, "rival")?.mood === "dead");
  await until(() => !villager(bo, "hermit") && isNaN(price(bo, "hermit")));
  world.spawn("hermit");
  await until(() => villager(bo, "hermit")?.place === "the woods" && price(bo, "hermit") === 1);
}

async function aRoomGoesOnWithoutARemovedVillager(): Promise<void> {
  world.remove("hermit");
  await until(() => !villager(bo, "hermit"));
  const late = await clientOf("di").joinById<VillageState>(kay.roomId);
  const apart = await clientOf("ed").create<VillageState>("village");
  await until(() => [late, apart].every((seat) => price(seat) === 1 && !villager(seat, "hermit")));
  world.spawn("hermit");
  await world.flush();
  await Promise.all([late.leave(), apart.leave()]);
  await until(() => price(bo, "hermit") === 1);
}

async function streamsEndWithPlayersAndRooms(): Promise<void> {
  await until(() => followed() === "player_bo player_cy player_kay" && live().length === 2);
  await bo.leave(false);
  await until(() => followed() === "player_cy player_kay" && kay.state.players.size === 1);
  await Promise.all([kay.leave(), cy.leave()]);
  await until(() => !live().length);
}

/** Its state is larger than the buffer that Colyseus has by default. */
async function aCrowdSeesEveryPrice(): Promise<void> {
  for (const name of peasants) world.spawn(name, { archetype: "villager" });
  const seats: Seat[] = [];
  while (seats.length < 12) seats.push(await clientOf("").joinOrCreate<VillageState>("fair"));
  for (const seat of seats) seat.send("act", { act: "steal", to: peasants[0] });
  await until(() => seats.every((seat) => peasants.every((name) => price(seat, name) > 1)));
  await Promise.all(seats.map((seat) => seat.leave()));
}

async function aRoomThatCannotWorkSaysWhy(): Promise<void> {
  await clientOf("")
    .create("misspelt")
    .catch(() => undefined);
  await until(async () => !(await matchMaker.query({})).length);
  assert.match(errors.join("\n"), /is closing: affectd: .*"bakr".*"baker"/);
}

await aTheftShowsInEveryRoom();
await pricesArePrivate();
await amendsBringADiscount();
await messagesAreNotTrusted();
await nobodyChoosesWhoTheyAre();
await aKillLosesAndDoublesNothing();
await theGoneLeaveTheState();
await aRoomGoesOnWithoutARemovedVillager();
await streamsEndWithPlayersAndRooms();
await aCrowdSeesEveryPrice();
await aRoomThatCannotWorkSaysWhy();
await Promise.all([server.gracefullyShutdown(false), affect.close(), world.close()]);
process.stdin.destroy();
