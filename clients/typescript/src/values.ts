/** The protocol's values as plain numbers, truths and words. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type * as pb from "./pb.js";

export type Value = boolean | number | string;

export type State<Output extends string = string> = pb.CharacterState & {
  /** The outputs that were asked for. One that failed is missing, and `outputs` has its error. */
  values: Partial<Record<Output, Value>>;
};

export const plain = (value: pb.Value | undefined): Value => value?.kind.value ?? "";

export function wrapped(value: Value): MessageInitShape<typeof pb.ValueSchema> {
  if (typeof value === "boolean") return { kind: { case: "truth", value } };
  return { kind: typeof value === "string" ? { case: "word", value } : { case: "number", value } };
}

export function withValues<Output extends string>(state: pb.CharacterState): State<Output> {
  const entries = state.outputs.filter((it) => !it.error).map((it) => [it.name, plain(it.value)]);
  return Object.assign(state, { values: Object.fromEntries(entries) as State<Output>["values"] });
}
