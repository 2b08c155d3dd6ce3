/** The protocol's values as plain numbers, truths and words. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type * as pb from "./pb.js";

export type Value = boolean | number | string;

export type Values<Output extends string = string> = Partial<Record<Output, Value>>;

interface WithValues<Output extends string> {
  /** The outputs that were asked for. One that failed is missing, and `outputs` has its error. */
  values: Values<Output>;
}

export type State<Output extends string = string> = pb.CharacterState & WithValues<Output>;
/** What one character thinks of one name. */
export type Pair<Output extends string = string> = pb.Pair & WithValues<Output>;

export const plain = (value: pb.Value | undefined): Value => value?.kind.value ?? "";

export function wrapped(value: Value): MessageInitShape<typeof pb.ValueSchema> {
  if (typeof value === "boolean") return { kind: { case: "truth", value } };
  return { kind: typeof value === "string" ? { case: "word", value } : { case: "number", value } };
}

export function withValues<Message extends { outputs: pb.Output[] }>(
  message: Message,
): Message & WithValues<string> {
  const found = message.outputs.filter(({ error }) => !error);
  const values = Object.fromEntries(found.map(({ name, value }) => [name, plain(value)]));
  return Object.assign(message, { values });
}
