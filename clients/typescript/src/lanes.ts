/**
 * Requests in the order that they must keep. In a cluster each world has a lane, and the requests
 * that need no world share one more. A single daemon gets everything through that one.
 */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Link } from "./link.js";
import type * as pb from "./pb.js";

const TICKETS_MAX = 4096;
const LANES_KEPT = 16384; // Idle lanes past this are dropped, as games keep making instances.

/** One request, such as `{ case: "listWorlds", value: {} }`. */
export type RequestInit = Exclude<
  NonNullable<MessageInitShape<typeof pb.RequestSchema>["kind"]>,
  { case: "hello" | "part" | "transfer" | undefined }
>;
export type Kind = RequestInit["case"];

const among =
  (...kinds: Kind[]) =>
  (kind: Kind) =>
    kinds.includes(kind);
export const isStream = among("subscribe", "watch", "overhear", "record");
export const isCommand = among("publish", "apply", "dropWorld", "moveWorld", "restore", "rewind");
/** Its world may be new. */
export const isCreator = among("apply", "restore", "upload");
export const isAfterAll = among("sync", "backup", "listWorlds", "eraseEverywhere");
const isForAnyNode = among(
  "status",
  "createToken",
  "revokeToken",
  "listTokens",
  "locate",
  "listNodes",
  "drain",
);

/** The world whose node must get it, if any. */
export function routeOf(request: RequestInit, world: string): string | undefined {
  if (isAfterAll(request.case) || isForAnyNode(request.case)) return undefined;
  return !world && request.case === "apply" ? (request.value.definition?.world ?? "") : world;
}

/** Whether a node may have to be picked for it. One with a handle follows its first piece. */
export function isPlaced(request: RequestInit): boolean {
  if (request.case === "upload") return !request.value.handle;
  if (request.case === "restore") return request.value.source?.case !== "handle";
  return isCreator(request.case);
}

export interface Handlers {
  onReply?: (reply: pb.Reply["kind"]) => void;
  /** Of a stream, for when its connection is lost. */
  onBreak?: () => void;
}

export interface Entry extends Handlers {
  id: number;
  kind: Kind;
  world: string;
  route: string | undefined;
  lane: Lane;
  isPlaced: boolean;
  /** Of a fork: the world that it copies. */
  beside: string;
  /** Its first `size` bytes are an encoded Request; of a batch, an encoded Publish. */
  body: Uint8Array;
  size: number;
  /** Above 0 in a batch. */
  events: number;
  ticket: number;
  madeMs: number;
  firstSentMs: number;
}

export class Lane {
  readonly sent = new Set<Entry>();
  unsent = new Set<Entry>();
  link: Link | undefined;
  /** The id of the request for which it was last located. */
  placedFor = 0;
  /** While a Locate is on its way. */
  asked: Link | undefined;
  /** Since when nothing has served it. */
  lostMs: number | undefined;
  /** Of its unanswered commands. */
  readonly #turns = new Map<Entry, number>();
  #lastTurn = 0;

  constructor(readonly world: string | undefined) {}

  get busy(): boolean {
    return this.sent.size + this.unsent.size > 0;
  }

  /** A world keeps a limited number of answers, from the oldest unanswered command on. */
  hasTicketRoom(): boolean {
    const [oldest = this.#lastTurn] = this.#turns.values();
    return this.#lastTurn + 1 - oldest < TICKETS_MAX;
  }

  countTicket(command: Entry): void {
    this.#turns.set(command, ++this.#lastTurn);
  }

  remove(entry: Entry): void {
    if (!this.sent.delete(entry)) this.unsent.delete(entry);
    this.#turns.delete(entry);
  }

  /** What had been sent is to be sent again. */
  rewind(): void {
    if (!this.sent.size) return;
    for (const entry of this.sent) entry.onBreak?.();
    this.unsent = new Set([...this.sent, ...this.unsent]);
    this.sent.clear();
  }
}

export class Lanes {
  /** Those that may have something to do. */
  readonly due = new Set<Lane>();
  readonly #byWorld = new Map<string | undefined, Lane>();
  #sweepAt = LANES_KEPT;

  constructor(readonly clustered: boolean) {}

  all(): Lane[] {
    return [...this.#byWorld.values()];
  }

  of(route: string | undefined): Lane {
    const world = this.clustered ? route : undefined;
    return this.#byWorld.get(world) ?? this.#open(world);
  }

  add(entry: Entry): void {
    entry.lane.unsent.add(entry);
    if (entry.ticket) entry.lane.countTicket(entry);
    this.due.add(entry.lane);
  }

  #open(world: string | undefined): Lane {
    if (this.#byWorld.size >= this.#sweepAt) {
      for (const lane of this.#byWorld.values()) {
        // The lane of no world stays, as a backup's pieces come through one connection.
        if (lane.world !== undefined && !lane.busy) this.#byWorld.delete(lane.world);
      }
      this.#sweepAt = Math.max(LANES_KEPT, 2 * this.#byWorld.size);
    }
    const lane = new Lane(world);
    this.#byWorld.set(world, lane);
    return lane;
  }
}
