/** From a language model's reading of a line of talk to a deed. The daemon makes the checks. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { errorOf, expect } from "./errors.js";
import type { RequestInit } from "./lanes.js";
import type * as pb from "./pb.js";

export interface SpeechTool {
  name: string;
  description: string;
  /** A JSON Schema of its arguments. */
  schema: { type: "object" } & Record<string, unknown>;
}

type Send = (request: RequestInit) => Promise<pb.Reply["kind"]>;

async function ask(send: Send, question: MessageInitShape<typeof pb.QuestionSchema>) {
  const reply = await send({ case: "query", value: { questions: [question] } });
  return expect(reply, "answers").answers[0]?.kind;
}

export async function tool(send: Send): Promise<SpeechTool> {
  const answer = await ask(send, { kind: { case: "speechTool", value: true } });
  const { name, description, schema } = expect(answer, "speechTool");
  return { name, description, schema: JSON.parse(schema) as SpeechTool["schema"] };
}

export async function report(
  send: Send,
  given: unknown,
  people: { by: string; to: string[]; seenBy: string[] },
): Promise<pb.Deed | undefined> {
  const value = { ...people, arguments: typeof given === "string" ? given : JSON.stringify(given) };
  const deed = expect(await ask(send, { kind: { case: "speech", value } }), "speech");
  if (!deed.act) return undefined;
  const events = [{ kind: { case: "act", value: deed } } as const];
  const { refusals } = expect(await send({ case: "publish", value: { events } }), "published");
  if (refusals[0]?.error) throw errorOf(refusals[0].error);
  return deed;
}
