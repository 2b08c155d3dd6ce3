import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { INFO, ROOT, answer, failure, toolNames, village } from "./rig.js";

const THEFT = { act: "steal", by: "p1", to: ["baker"], seen_by: ["miller"], with: "a loaf" };
const PIN = ["--character", "baker", "--player", "p1"];
const READS = "describe why memories history evaluate find_acts find_characters".split(" ");
const worldsOf = (town) => JSON.parse(town.affect("worlds", "--json")).worlds.map((it) => it.name);

test("a model finds names and an act, reports a deed, and reads what came of it", async (t) => {
  const town = await village(t);
  const client = await town.connect();
  await client.ping();
  assert.match(await answer(client, "list_worlds"), /village/);
  assert.match(await answer(client, "find_characters", { search: "tom" }), /^NAME.*\nbaker .*\n$/);
  assert.match(await answer(client, "find_acts", { search: "theft" }), /^steal: /);

  const reported = await client.callTool({ name: "report_deed", arguments: THEFT });
  assert.deepEqual(JSON.parse(reported.content[0].text), reported.structuredContent);
  assert.match(reported.structuredContent.reaction, /stole a loaf from me/);

  const pair = { who: "baker", of: "p1" };
  for (const [tool, given, command] of [
    ["describe", pair, ["describe", "baker", "p1", "--long"]],
    ["why", pair, ["why", "baker", "p1"]],
    ["history", { ...pair, since: "1h" }, ["history", "baker", "p1"]],
    ["memories", { who: "miller", about: "p1" }, ["memories", "miller"]],
  ]) {
    assert.match(town.affect(...command), /stole/);
    assert.equal((await answer(client, tool, given)).trim(), town.affect(...command));
  }
  assert.ok(Number(await answer(client, "evaluate", { expression: "price(baker, p1)" })) > 1.05);

  const unseen = await answer(client, "report_deed", { ...THEFT, seen_by: ["milner"] });
  assert.match(JSON.parse(unseen).notices[0], /milner/);
  const writers = (await client.listTools()).tools.filter((it) => !it.annotations.readOnlyHint);
  assert.deepEqual(
    writers.map((it) => it.name),
    ["report_deed"],
  );
});

test("the stateless version of the protocol is served too", async (t) => {
  const town = await village(t);
  const client = new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(new StdioClientTransport(town.server(PIN)));
  t.after(() => client.close());
  assert.equal(client.getServerVersion().name, "affect");
  assert.deepEqual(await toolNames(client), ["describe", "why", "report_speech"]);
  await answer(client, "report_speech", { act: "insult", intensity: 1 });
  assert.match(await answer(client, "describe"), /insulted me/);
});

test("a scene changes no world, and its fork is dropped however it ends", async (t) => {
  const town = await village(t);
  town.affect("instance", "raid", "--from", "village", "--without-cast");
  town.affect("send", "--world", "village", "{act: steal, by: p2, to: rival, id: loot}");
  town.affect("send", "--world", "village", "{move: rival, to_world: raid}");
  const digests = () => ["village", "raid"].map((world) => town.affect("digest", "--world", world));
  const before = digests();
  const client = await town.connect(["--world", "village"]);
  const scene = (...steps) => ({ steps, who: "baker", of: "p1", evaluate: ["price(baker, p1)"] });

  const played = await answer(client, "try_scene", scene(THEFT, { wait: "2d" }));
  assert.match(played, /^Before: .*\n.*p1\): 1\nAfter: .*stole.*two days ago.*\n.*p1\): 1\.0\d+/);
  await answer(client, "try_scene", scene({ retract: "loot" }));
  for (const [given, reason] of [
    [scene({ ...THEFT, act: "stael" }), /event 1 was refused.*steal/],
    [scene({ wiat: "1d" }), /step 1: .*wait/],
    [scene({ move: "baker", to_world: "raid" }), /takes no move/],
    [scene({ steps: [{ copy: "baker", to_world: "raid" }] }), /takes no move/],
    [scene({ erase: "p2" }), /takes no move/],
    [scene({ ...THEFT, times: 1e6 }), /repeats too much/],
    [{ ...scene(THEFT), evaluate: ["price("] }, /./],
    [{ ...scene(THEFT), who: "bakr" }, /baker/],
  ])
    assert.match(await failure(client, "try_scene", given), reason);
  assert.deepEqual(worldsOf(town).sort(), ["raid", "village"]);
  assert.deepEqual(digests(), before);
});

test("a role has only its own tools, and a token only its own worlds", async (t) => {
  const town = await village(t);
  town.affect("instance", "secret", "--from", "village");
  const viewing = town.tokenFor("viewer");
  const viewer = await town.connect([], viewing);
  assert.deepEqual(await toolNames(viewer), [...READS, "list_worlds"]);
  for (const name of ["report_deed", "try_scene"])
    await assert.rejects(viewer.callTool({ name, arguments: THEFT }), /-32602.*the role game/);
  assert.match(await failure(viewer, "why", { who: "baker" }), /world/);
  await answer(viewer, "why", { who: "baker", world: "secret" });
  const listener = await town.connect([...PIN, "--world", "village"], viewing);
  assert.deepEqual(await toolNames(listener), ["describe", "why"]);

  const game = await town.connect([], town.tokenFor("game", "--worlds", "village*"));
  assert.doesNotMatch(await answer(game, "list_worlds"), /secret/);
  assert.match(await failure(game, "report_deed", { ...THEFT, world: "secret" }), /not for/);
  await answer(game, "try_scene", { steps: [THEFT], who: "baker", world: "village" });
  town.affect("token", "revoke", "game2");
  assert.match(await failure(game, "why", { who: "baker", world: "village" }), /revoked/);

  const kept = await town.connect(["--world", "village"]);
  assert.deepEqual(await toolNames(kept), [...READS, "report_deed", "try_scene"]);
  assert.match(await failure(kept, "why", { who: "baker", world: "secret" }), /takes no "world"/);
});

test("a pinned model reports only its player's talk to its character", async (t) => {
  const town = await village(t);
  const client = await town.connect([...PIN, "--seen-by", "miller"]);
  const { act } = (await client.listTools()).tools.at(-1).inputSchema.properties;
  assert.ok(act.enum.includes("apologise") && !act.enum.includes("rescue"));

  const before = town.affect("digest");
  const praise = { act: "praise", intensity: 1 };
  for (const [name, given] of [
    ["report_speech", { ...praise, act: "rescue" }],
    ["report_speech", { ...praise, by: "p2" }],
    ["report_speech", { ...praise, to: ["miller"] }],
    ["report_speech", { ...praise, intensity: 9 }],
    ["describe", { who: "miller" }],
    ["why", { world: "other" }],
  ])
    await failure(client, name, given);
  for (const name of ["report_deed", "try_scene", "evaluate", "history", "memories"])
    await assert.rejects(client.callTool({ name, arguments: THEFT }), /-32602.*no such tool/);
  const idle = await answer(client, "report_speech", { act: "none", intensity: 0 });
  assert.equal(JSON.parse(idle).reported, false);
  assert.equal(town.affect("digest"), before);

  town.affect("instance", "other", "--from", "village");
  await answer(client, "report_speech", { act: "threaten", intensity: 0.8 });
  assert.match(town.affect("memories", "miller", "--world", "village"), /p1 threatened .*Tom/);
});

test("a pinned model learns nothing that its character does not know", async (t) => {
  const town = await village(t);
  town.affect(
    "send",
    "{act: steal, by: p1, to: baker, hidden: true, id: theft}",
    "{act: punch, by: p1, to: hermit}",
    "{act: cheat, by: p2, to: miller, alleged: true, seen_by: rival, id: tale}",
    "{tell: tale, by: rival, to: baker}",
  );
  const client = await town.connect(PIN);
  assert.doesNotMatch(await answer(client, "why"), /stole|punch/);
  assert.doesNotMatch(await answer(client, "describe"), /p1"? stole|punch/);
  for (const name of ["describe", "why"]) {
    const text = await answer(client, name, { of: "p2" });
    assert.match(text, /cheated/);
    assert.doesNotMatch(text, /never happened|alleged|false/);
  }
});

test("it outlasts a crash of the daemon", async (t) => {
  const town = await village(t);
  const client = await town.connect(PIN);
  await answer(client, "report_speech", { act: "insult", intensity: 1 });
  await town.kill();
  assert.match(await failure(client, "describe"), new RegExp(town.address));
  assert.deepEqual(await toolNames(client), ["describe", "why", "report_speech"]);
  await town.start();
  assert.match(await answer(client, "describe"), /insulted me/);
});

test("a long answer is cut, and says so", async (t) => {
  const town = await village(t);
  const long = "ü".repeat(100);
  town.affect("send", `{act: steal, by: "${long}{n}", to: baker, with: ${long}, times: 60}`);
  const text = await answer(await town.connect(), "memories", { who: "baker" });
  assert.ok(Buffer.byteLength(text) <= 16384);
  assert.match(text, /stole.*\n\(The rest is left out/);
});

test("the page's settings start a server with the tools that it lists", async (t) => {
  const page = readFileSync(`${ROOT}/docs/engines/dialogue.md`, "utf8");
  const { command, args } = JSON.parse(/```json mcp.json\n(.*?)```/s.exec(page)[1]).mcpServers
    .affect;
  assert.deepEqual([command, args[0]], ["affect", "mcp"]);
  const town = await village(t);
  const names = await toolNames(await town.connect());
  assert.deepEqual(page.match(/(?<=^\| `)[a-z_]+(?=` \| (viewer|game))/gm), names);
  assert.equal((await toolNames(await town.connect(args.slice(1)))).length, names.length - 1);
});
