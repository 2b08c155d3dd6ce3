/** Calls that take several requests. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { AffectError, expect } from "./errors.js";
import type { RequestInit } from "./lanes.js";
import * as pb from "./pb.js";

const PIECE_BYTES = 4 << 20;
const ATTEMPTS_MAX = 3;
const ENTRIES_DEFAULT = 200; // Of History.limit.
const SAVE_MAGIC = "AFFSAVE\x1a";
const NAME_SIZE_AT = 12;
const NAME_AT = 16;

/** A point in a world's history: a world time, a time ago, or just before an entry's `command`. */
export type Moment =
  { timeMs: number | bigint } | { agoMs: number | bigint } | { before: number | bigint };

/** Makes one request of a call. */
export type Step = (request: RequestInit, at?: Moment) => Promise<pb.Reply["kind"]>;

const whole = (value: number | bigint) =>
  typeof value === "bigint" ? value : BigInt(Math.round(value));

export function momentOf(
  at: Moment | undefined,
): MessageInitShape<typeof pb.MomentSchema> | undefined {
  if (!at) return undefined;
  if ("timeMs" in at) return { kind: { case: "timeMs", value: whole(at.timeMs) } };
  if ("agoMs" in at) return { kind: { case: "agoMs", value: whole(at.agoMs) } };
  return { kind: { case: "before", value: whole(at.before) } };
}

export async function history(
  step: Step,
  asked: Omit<MessageInitShape<typeof pb.HistorySchema>, "$typeName">,
): Promise<pb.Chronicle> {
  const limit = asked.limit || ENTRIES_DEFAULT;
  const page = async (cursor: bigint) =>
    expect(await step({ case: "history", value: { ...asked, cursor } }), "chronicle");
  const all = await page(0n);
  while (all.cursor && (asked.samples || all.entries.length < limit)) {
    const earlier = await page(all.cursor);
    const entries = [...earlier.entries, ...all.entries];
    all.sinceMs = earlier.sinceMs;
    all.entries = entries.slice(-limit);
    all.entriesOmitted += earlier.entriesOmitted + BigInt(entries.length - all.entries.length);
    all.samples.unshift(...earlier.samples);
    all.cursor = earlier.cursor;
    all.known ||= earlier.known;
  }
  return all;
}

export async function playback(step: Step, since: Moment, until?: Moment): Promise<pb.Recorded[]> {
  const pages = [];
  let cursor = 0n;
  do {
    const value = { since: momentOf(since), until: momentOf(until), cursor };
    const played = expect(await step({ case: "playback", value }), "played");
    pages.push(played.batches);
    cursor = played.cursor;
  } while (cursor);
  return pages.flat();
}

export async function save(step: Step, at?: Moment): Promise<Uint8Array> {
  for (let attempts = 1; ; attempts++) {
    const { data, size, handle } = expect(await step({ case: "save", value: {} }, at), "savePiece");
    const pieces = [data];
    try {
      for (let offset = BigInt(data.length); offset < size;) {
        const piece = expect(
          await step({ case: "download", value: { handle, offset } }),
          "savePiece",
        );
        pieces.push(piece.data);
        offset += BigInt(piece.data.length);
      }
      return Buffer.concat(pieces);
    } catch (error) {
      if (!isWorthRepeating(error, attempts)) throw error;
    }
  }
}

export async function restore(
  step: Step,
  save: Uint8Array,
  replace?: boolean,
): Promise<pb.Restored> {
  const from = async (source: pb.Restore["source"]) =>
    expect(await step({ case: "restore", value: { source, replace } }), "restored");
  if (save.length <= PIECE_BYTES) return from({ case: "data", value: save });
  for (let attempts = 1; ; attempts++) {
    try {
      let handle = "";
      for (let start = 0; start < save.length; start += PIECE_BYTES) {
        const data = save.subarray(start, start + PIECE_BYTES);
        const value = { handle, offset: BigInt(start), data, size: BigInt(save.length) };
        handle = expect(await step({ case: "upload", value }), "uploaded").handle;
      }
      return await from({ case: "handle", value: handle });
    } catch (error) {
      if (!isWorthRepeating(error, attempts)) throw error;
    }
  }
}

/** A handle is lost when the daemon restarts, or the world changes nodes. */
function isWorthRepeating(error: unknown, attempts: number): boolean {
  return (
    error instanceof AffectError && error.code === pb.Code.NOT_FOUND && attempts < ATTEMPTS_MAX
  );
}

export function worldIn(save: Uint8Array): string {
  const bytes = Buffer.from(save.buffer, save.byteOffset, save.length);
  const end = bytes.length < NAME_AT ? Infinity : NAME_AT + bytes.readUInt32LE(NAME_SIZE_AT);
  if (bytes.toString("latin1", 0, SAVE_MAGIC.length) !== SAVE_MAGIC || end > bytes.length) {
    throw new AffectError(pb.Code.INVALID, "these bytes are not a save of affectd");
  }
  return bytes.toString("utf8", NAME_AT, end);
}
