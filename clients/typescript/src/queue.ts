/** Every request from when it is made until it is answered: batches, tickets and the bound. */
import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import { AffectError, errorOf, QueueFullError, shielded } from "./errors.js";
import { encode, framed, varint } from "./frames.js";
import { isAfterAll, isCommand, isPlaced, isStream, Lanes, routeOf } from "./lanes.js";
import type { Entry, Handlers, Kind, Lane, RequestInit } from "./lanes.js";
import { HELLO_ID } from "./link.js";
import * as pb from "./pb.js";

export const BATCH_MAX = 16384;
const BATCH_BYTES = 512 << 10;
const BODY_BYTES_MAX = (64 << 20) - 1024; // Leaves room for an id, a world and a ticket.
const ENTRY_BYTES = 256; // Charged for each request, beside its body.
const PUBLISH_KEY = 0x2a; // Of Request.publish.
const EVENT_KEY = 0x0a; // Of Publish.events.

/** One event, such as `{ case: "reveal", value: "theft" }`. */
export type EventInit = NonNullable<MessageInitShape<typeof pb.EventSchema>["kind"]>;
export type OnRefusal = (event: pb.Event, error: AffectError) => void;
export type OnNotice = (event: pb.Event, notice: pb.Notice) => void;

export interface Submission extends Handlers {
  world?: string | undefined;
  at?: MessageInitShape<typeof pb.MomentSchema> | undefined;
  /** It finishes what was taken earlier, so a full queue does not refuse it. */
  unbounded?: boolean;
}

interface Barrier {
  lastId: number;
  unanswered: number;
  pass: () => void;
}

function append(batch: Entry, bytes: ArrayLike<number>): void {
  if (batch.size + bytes.length > batch.body.length) {
    const larger = Buffer.allocUnsafe(2 * (batch.size + bytes.length));
    larger.set(batch.body);
    batch.body = larger;
  }
  batch.body.set(bytes, batch.size);
  batch.size += bytes.length;
}

/** The first that is no stream. */
function firstCall(entries: Iterable<Entry>): Entry | undefined {
  for (const entry of entries) if (!isStream(entry.kind)) return entry;
  return undefined;
}

export class Queue {
  onWork?: () => void;
  /** Streams aside. */
  unanswered = 0;
  closed = false;
  /** Why the token was refused, until `connect`. */
  denial: AffectError | undefined;
  lanes = new Lanes(false);
  #entries = new Map<number, Entry>();
  #tickets = new Set<number>();
  #barriers = new Set<Barrier>();
  #batch: Entry | undefined;
  #bytes = 0;
  #lastId = HELLO_ID;
  #lastTicket = 0;

  constructor(
    readonly world: string,
    private readonly bytesMax: number,
    private readonly onRefusal: OnRefusal,
    private readonly onNotice: OnNotice,
  ) {}

  nextId(): number {
    return ++this.#lastId;
  }

  submit(
    kind: RequestInit,
    { world = this.world, at, unbounded, ...handlers }: Submission,
  ): number {
    const body = encode({ kind, at });
    this.#checkRoom(body.length, unbounded);
    const entry = this.#add(kind.case, world, routeOf(kind, world), body, handlers);
    entry.isPlaced = isPlaced(kind);
    if (kind.case === "apply" && kind.value.withState) entry.beside = kind.value.from ?? "";
    return entry.id;
  }

  addEvent(kind: EventInit): void {
    const event = toBinary(pb.EventSchema, create(pb.EventSchema, { kind }));
    const head = [EVENT_KEY, ...varint(event.length)];
    const size = head.length + event.length;
    this.#checkRoom(size);
    if (!this.#batch || this.#batch.events === BATCH_MAX || this.#batch.size + size > BATCH_BYTES) {
      this.#batch = this.#add("publish", this.world, this.world, new Uint8Array());
    }
    append(this.#batch, head);
    append(this.#batch, event);
    this.#batch.events++;
    this.#bytes += size;
  }

  cancel(streamId: number): void {
    const entry = this.#entries.get(streamId);
    if (!entry) return;
    if (entry.lane.sent.has(entry) && !this.closed) {
      const body = encode({ kind: { case: "cancel", value: { id: BigInt(streamId) } } });
      this.#add("cancel", "", entry.route, body);
    }
    this.#remove(entry);
  }

  /** Resolves once all that is queued now is answered, however much is queued later. */
  answered(): Promise<void> {
    return new Promise((pass) => {
      if (!this.unanswered) pass();
      else this.#barriers.add({ lastId: this.#lastId, unanswered: this.unanswered, pass });
    });
  }

  /** For when the daemon turns out to be a cluster's node, or no longer one. */
  regroup(clustered: boolean): void {
    for (const lane of this.lanes.all()) lane.rewind();
    this.lanes = new Lanes(clustered);
    for (const entry of this.#entries.values()) {
      entry.lane = this.lanes.of(entry.route);
      this.lanes.add(entry);
    }
  }

  /** Its next frames. A request that must wait holds up the later ones. */
  take(lane: Lane, enoughBytes: number): Buffer {
    const frames = [];
    let size = 0;
    for (const entry of lane.unsent) {
      if (this.#mustWait(entry)) break;
      const ticket = isCommand(entry.kind) ? this.#ticketFor(entry) : undefined;
      lane.unsent.delete(entry);
      lane.sent.add(entry);
      if (entry === this.#batch) this.#batch = undefined;
      // Encoded messages that are laid end to end decode as one.
      const frame = framed(
        Buffer.concat([
          encode({ id: BigInt(entry.id), world: entry.world, ticket }),
          Buffer.from(entry.events ? [PUBLISH_KEY, ...varint(entry.size)] : []),
          entry.body.subarray(0, entry.size),
        ]),
      );
      frames.push(frame);
      if ((size += frame.length) >= enoughBytes) break;
    }
    return Buffer.concat(frames);
  }

  deliver(id: number, reply: pb.Reply["kind"]): void {
    const entry = this.#entries.get(id);
    if (!entry) return; // A stream that was cancelled.
    entry.lane.lostMs = undefined;
    this.#answer(entry, reply);
  }

  fail(entries: Entry[], { code, message, path }: AffectError): void {
    const unsent = create(pb.ErrorSchema, { code, message, path: [...path] });
    const unknown = create(pb.ErrorSchema, {
      code: pb.Code.OUTCOME_UNKNOWN,
      message: `${message}; it may or may not have been applied`,
    });
    this.#batch = undefined; // Later events get their own time to wait.
    for (const entry of entries) {
      if (!this.#entries.has(entry.id)) continue;
      this.#answer(entry, { case: "error", value: entry.ticket ? unknown : unsent });
    }
  }

  close(error: AffectError): void {
    this.closed = true;
    this.fail([...this.#entries.values()], error);
  }

  checkOpen(): void {
    if (this.closed) throw new AffectError(pb.Code.UNAVAILABLE, "the client is closed");
  }

  /** A request larger than the whole queue is taken when it would be alone there. */
  #checkRoom(size: number, unbounded = false): void {
    this.checkOpen();
    if (this.denial) throw new AffectError(this.denial.code, this.denial.message);
    if (size > BODY_BYTES_MAX) {
      throw new AffectError(
        pb.Code.LIMIT,
        `a request of ${size} bytes is over the limit of ${BODY_BYTES_MAX}; split it into several`,
      );
    }
    if (!unbounded && this.unanswered && this.#bytes + size > this.bytesMax) {
      throw new QueueFullError(
        `the queue is full: ${this.#bytes} of its ${this.bytesMax} bytes await the daemon's ` +
          "answers; try again later, or raise queueBytesMax",
      );
    }
  }

  #answer(entry: Entry, reply: pb.Reply["kind"]): void {
    if (!isStream(entry.kind) || reply.case === "error") this.#remove(entry);
    if (entry.events) this.#report(entry, reply);
    else shielded(() => entry.onReply?.(reply));
    if (!isStream(entry.kind)) this.#countAnswer(entry);
  }

  #add(
    kind: Kind,
    world: string,
    route: Entry["route"],
    body: Uint8Array,
    { onReply, onBreak }: Handlers = {},
  ): Entry {
    const id = this.nextId();
    const size = body.length;
    const lane = this.lanes.of(route);
    const fresh = {
      isPlaced: false,
      beside: "",
      events: 0,
      ticket: 0,
      madeMs: performance.now(),
      firstSentMs: 0,
    };
    const entry = { id, kind, body, size, world, route, lane, onReply, onBreak, ...fresh };
    this.#entries.set(id, entry);
    this.lanes.add(entry);
    this.#batch = undefined;
    this.#bytes += ENTRY_BYTES + size;
    if (!isStream(kind)) this.unanswered++;
    this.onWork?.();
    return entry;
  }

  #remove(entry: Entry): void {
    this.#entries.delete(entry.id);
    entry.lane.remove(entry);
    this.#tickets.delete(entry.ticket);
    this.#bytes -= ENTRY_BYTES + entry.size;
  }

  #mustWait(entry: Entry): boolean {
    if (this.lanes.clustered) {
      if (isAfterAll(entry.kind)) return entry !== firstCall(this.#entries.values());
      // It may have to be located anew, as after a drop.
      if (entry.isPlaced && firstCall(entry.lane.sent)) return true;
    }
    return isCommand(entry.kind) && !entry.ticket && !entry.lane.hasTicketRoom();
  }

  #ticketFor(command: Entry): MessageInitShape<typeof pb.TicketSchema> {
    let ageMs = 0;
    if (command.ticket) {
      ageMs = Math.max(Math.round(performance.now() - command.firstSentMs), 1);
    } else {
      command.ticket = ++this.#lastTicket;
      command.firstSentMs = performance.now();
      this.#tickets.add(command.ticket);
      command.lane.countTicket(command);
    }
    const [oldest = command.ticket] = this.#tickets;
    return { number: BigInt(command.ticket), answeredBelow: BigInt(oldest), ageMs: BigInt(ageMs) };
  }

  /** Events are decoded again only here, so those that are applied cost nothing more. */
  #report(batch: Entry, reply: pb.Reply["kind"]): void {
    const refusals = reply.case === "published" ? reply.value.refusals : [];
    const notices = reply.case === "published" ? reply.value.notices : [];
    if (reply.case !== "error" && !refusals.length && !notices.length) return;
    const errors = new Map(refusals.map(({ event, error }) => [event, error]));
    const { events } = fromBinary(pb.PublishSchema, batch.body.subarray(0, batch.size));
    events.forEach((event, index) => {
      const error = reply.case === "error" ? reply.value : errors.get(index);
      if (!error) return;
      shielded(() => {
        this.onRefusal(event, errorOf(error));
      });
    });
    for (const notice of notices) {
      const event = events[notice.event];
      if (!event) continue;
      shielded(() => {
        this.onNotice(event, notice);
      });
    }
  }

  #countAnswer(entry: Entry): void {
    this.unanswered--;
    for (const barrier of this.#barriers) {
      if (entry.id <= barrier.lastId && --barrier.unanswered === 0) {
        this.#barriers.delete(barrier);
        barrier.pass();
      }
    }
  }
}
