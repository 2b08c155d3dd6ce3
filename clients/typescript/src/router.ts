/**
 * Gets each lane's requests to the node that serves it, tries again, and gives up. It follows
 * "In a cluster" of docs/reference/programming/protocol.md.
 */
import type { Servers } from "./address.js";
import { AffectError, errorOf } from "./errors.js";
import { encode, framed } from "./frames.js";
import { isCreator, type Entry, type Lane } from "./lanes.js";
import type { Link } from "./link.js";
import { Links, type Listener } from "./links.js";
import * as pb from "./pb.js";
import type { Queue } from "./queue.js";

const REST_MS_MIN = 20;
const REST_MS_MAX = 1000;
const REST_AMONG_OTHERS_MS_MAX = 250;
const TURN_BYTES = 256 << 10; // Sent before the event loop's other work gets its turn.

export interface RouterSettings {
  servers: Servers;
  token: string;
  giveUpMs: number;
  /** With the reason if no connection is left. */
  onChange: (down?: AffectError) => void;
}

export class Router implements Listener {
  connected = false;
  readonly #links: Links;
  /** By id: the lane and the request. */
  readonly #locates = new Map<number, { lane: Lane; head: Entry }>();
  readonly #resting = new Set<Lane>();
  /** Wakes all the resting lanes. */
  #alarm: NodeJS.Timeout | undefined;
  #attempts: { resolve: () => void; reject: (error: AffectError) => void }[] = [];
  #waking = false;

  constructor(
    private readonly queue: Queue,
    private readonly settings: RouterSettings,
  ) {
    this.#links = new Links(settings.servers, settings.token, this);
    queue.onWork = this.#wake;
  }

  /** The outcome of the next attempt to connect. */
  attempt(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.queue.checkOpen();
      if (this.connected) {
        resolve();
      } else {
        this.#attempts.push({ resolve, reject });
        this.#links.search();
      }
    });
  }

  close(): void {
    const error = new AffectError(pb.Code.UNAVAILABLE, "the client was closed");
    this.#links.close();
    clearTimeout(this.#alarm);
    this.queue.close(error);
    for (const { reject } of this.#attempts.splice(0)) reject(error);
    this.#report(error);
  }

  onLinkUp(link: Link): void {
    const { clustered } = this.#links;
    this.queue.denial = undefined;
    if (clustered !== this.queue.lanes.clustered) {
      this.#locates.clear();
      this.#resting.clear();
      this.queue.regroup(clustered);
    }
    if (!clustered) for (const lane of this.queue.lanes.all()) lane.lostMs = undefined;
    this.#rouse(
      [...this.#resting].filter((lane) => lane.link === link || lane.world === undefined),
    );
    for (const { resolve } of this.#attempts.splice(0)) resolve();
    this.#report();
  }

  onReply(reply: pb.Reply): void {
    const id = Number(reply.id);
    const locate = this.#locates.get(id);
    if (locate) {
      this.#locates.delete(id);
      this.#place(locate.lane, locate.head, reply.kind);
    } else {
      this.queue.deliver(id, reply.kind);
    }
    if (this.queue.lanes.due.size) this.#wake(); // Some may have waited for this answer.
  }

  onWritable(): void {
    this.#wake();
  }

  onLinkDown(link: Link, error: AffectError): void {
    for (const [id, { lane }] of this.#locates) if (lane.asked === link) this.#locates.delete(id);
    const lanes = this.queue.lanes
      .all()
      .filter((lane) => lane.link === link || lane.asked === link);
    this.#setBack(lanes, error, link.greeted ? performance.now() : link.dialledMs);
    this.#report(error);
  }

  onNoLink(error: AffectError, sinceMs: number): void {
    const denied = error.code === pb.Code.DENIED;
    if (denied) {
      this.queue.denial = error;
      this.#locates.clear();
    }
    for (const { reject } of this.#attempts.splice(0)) reject(error);
    const lanes = this.queue.lanes.all().filter((lane) => denied || !lane.link);
    this.#setBack(lanes, error, sinceMs);
    this.#report(error);
  }

  #report(down?: AffectError): void {
    if (this.connected === Boolean(this.#links.home)) return;
    this.connected = !this.connected;
    this.settings.onChange(down);
  }

  /** Waiting for the turn's end is what gathers its events into one batch. */
  readonly #wake = (): void => {
    if (this.#waking) return;
    this.#waking = true;
    setImmediate(() => {
      this.#waking = false;
      const { due } = this.queue.lanes;
      for (const lane of due) if (!this.#advance(lane)) due.delete(lane);
    });
  };

  /** True if it is still due. */
  #advance(lane: Lane): boolean {
    const [head] = lane.unsent;
    const { home } = this.#links;
    if (!head || lane.asked || this.#resting.has(lane)) return false;
    if (lane.world === undefined) {
      lane.link ??= home;
    } else if (head.isPlaced && head.id !== lane.placedFor && !lane.sent.size) {
      lane.link = undefined; // The world may be new, and then its node is yet to be picked.
    }
    if (lane.link) this.#transmit(lane, lane.link);
    else if (home) this.#locate(lane, head, home);
    else this.#links.search();
    return lane.unsent.size > 0;
  }

  #transmit(lane: Lane, link: Link): void {
    if (!link.writable) return;
    const frames = this.queue.take(lane, TURN_BYTES);
    link.write(frames);
    if (frames.length >= TURN_BYTES) this.#wake();
  }

  #locate(lane: Lane, head: Entry, link: Link): void {
    const id = this.queue.nextId();
    const value = { create: isCreator(head.kind), beside: head.beside };
    this.#locates.set(id, { lane, head });
    lane.asked = link;
    link.write(
      framed(encode({ id: BigInt(id), world: lane.world, kind: { case: "locate", value } })),
    );
  }

  #place(lane: Lane, head: Entry, reply: pb.Reply["kind"]): void {
    lane.asked = undefined;
    if (reply.case === "place" && reply.value.address) {
      lane.link = this.#links.to(reply.value.address);
      lane.placedFor = head.id;
      if (lane.link.greeted) this.#rouse([lane]);
      else this.#rest(lane, REST_AMONG_OTHERS_MS_MAX);
    } else if (reply.case !== "error") {
      const message = `the world ${JSON.stringify(lane.world)} is changing nodes`;
      this.#setBack([lane], new AffectError(pb.Code.UNAVAILABLE, message), performance.now());
    } else if (reply.value.code === pb.Code.UNAVAILABLE) {
      this.#setBack([lane], errorOf(reply.value), performance.now());
    } else {
      this.queue.fail([head], errorOf(reply.value));
      this.#rouse([lane]);
    }
  }

  /** A request is given up only here, just after an attempt has failed. */
  #setBack(lanes: Lane[], error: AffectError, sinceMs: number): void {
    const nowMs = performance.now();
    const madeByMs = error.code === pb.Code.UNAVAILABLE ? nowMs - this.settings.giveUpMs : Infinity;
    const longestMs = this.#links.hasOthers ? REST_AMONG_OTHERS_MS_MAX : REST_MS_MAX;
    for (const lane of lanes) {
      lane.link = lane.asked = undefined;
      if (!lane.busy) continue;
      lane.lostMs ??= sinceMs;
      // It waits as long as the outage has lasted, which doubles the wait each time.
      this.#rest(lane, Math.min(Math.max(nowMs - lane.lostMs, REST_MS_MIN), longestMs));
      lane.rewind();
      if (lane.lostMs > madeByMs) continue;
      const overdue = [...lane.unsent].filter(({ madeMs }) => madeMs <= madeByMs);
      this.queue.fail(overdue, error);
    }
  }

  #rest(lane: Lane, ms: number): void {
    this.#resting.add(lane);
    this.#alarm ??= setTimeout(this.#ring, ms * (1 - Math.random() / 4));
  }

  readonly #ring = (): void => {
    // A node that has not greeted yet may have lost the world meanwhile.
    for (const lane of this.#resting) lane.link = undefined;
    this.#rouse([...this.#resting]);
  };

  #rouse(lanes: Lane[]): void {
    for (const lane of lanes) {
      this.#resting.delete(lane);
      this.queue.lanes.due.add(lane);
    }
    if (!this.#resting.size) {
      clearTimeout(this.#alarm);
      this.#alarm = undefined;
    }
    this.#wake();
  }
}
