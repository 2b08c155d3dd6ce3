/** The player of tests/sdk/README.md. */
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { AffectError, Client, Code, Emotion, pb, QueueFullError, Tag } from "affect-client";
import type { RequestInit, Subscription } from "affect-client";

let ann: Subscription | undefined;

function tick(client: Client, count: number): string {
  for (let queued = 0; queued < count; queued++) {
    try {
      client.advance(1);
    } catch (error) {
      if (error instanceof QueueFullError) return `full ${queued}`;
      throw error;
    }
  }
  return "ok";
}

function show(kind: pb.Reply["kind"]): void {
  const bytes = toBinary(pb.ReplySchema, create(pb.ReplySchema, { kind }));
  console.log(`reply ${Buffer.from(bytes).toString("hex")}`);
}

function refuse(error: AffectError): void {
  console.log(`refused ${Code[error.code]}`);
}

function send(client: Client, { kind, world }: pb.Request): void {
  const request = [kind as RequestInit, world || undefined] as const;
  if (kind.case === "record" || kind.case === "overhear")
    client
      .stream(...request)
      .on("reply", show)
      .on("end", refuse);
  else client.request(...request).then(show, refuse);
}

async function obey(client: Client, verb: string, argument: string): Promise<string> {
  switch (verb) {
    case "follow":
      ann = client.subscribe("ann").on("update", ({ characters }) => {
        for (const { intensity } of characters) console.log(`state ${intensity.toFixed(2)}`);
      });
      client.watch("joy(ann) > 0.5").on("fired", ({ truth }) => console.log(`fired ${truth}`));
      break;
    case "tick":
      return tick(client, Number(argument));
    case "joy":
      client.feel("ann", Emotion.JOY, Number(argument));
      break;
    case "act":
      client.act(argument, { by: "bob", to: "ann" });
      break;
    case "send":
      send(client, fromBinary(pb.RequestSchema, Buffer.from(argument, "hex")));
      break;
    case "flush":
      await client.flush();
      break;
    case "eval":
      return client.eval(argument).then(
        (value) => `value ${Number(value).toFixed(2)}`,
        (error: AffectError) => `error ${Code[error.code]}`,
      );
    case "last":
      return `last ${ann?.states.get("ann")?.intensity.toFixed(2) ?? "none"}`;
  }
  return "ok";
}

async function play(server: string, caFile: string): Promise<void> {
  const client = new Client({
    server,
    world: process.env.WORLD,
    tls: { ca: readFileSync(caFile) },
    queueBytesMax: 65536,
    giveUpMs: Number(process.env.GIVE_UP_MS),
  });
  client.on("refusal", (_, error) => refuse(error));
  for await (const line of createInterface({ input: process.stdin })) {
    const [verb, ...words] = line.split(" ");
    console.log(await obey(client, verb, words.join(" ")));
  }
  await client.close();
}

async function rate(client: Client, count: number, flushEvery: number): Promise<number> {
  const startedMs = performance.now();
  for (let i = 0; i < count; i++) {
    client.tag(`npc${i % 1000}`, Tag.GOOD_EVENT, { intensity: 0.5 });
    if ((i + 1) % flushEvery === 0) await client.flush();
  }
  await client.flush();
  return Math.round((1000 * count) / (performance.now() - startedMs));
}

async function bench(server: string, batched: number, single: number): Promise<void> {
  const client = new Client({ server, world: "sdk" }).on("refusal", (_, error) => {
    throw error;
  });
  await client.eval("1");
  console.log(`batched ${await rate(client, batched, 10_000)}`);
  console.log(`single ${await rate(client, single, 1)}`);
  await client.close();
}

const [mode, server, ...rest] = process.argv.slice(2);
await (mode === "play" ? play(server, rest[0]) : bench(server, Number(rest[0]), Number(rest[1])));
