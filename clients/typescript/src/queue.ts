/** Every request from when it is made until it is answered: batches, tickets and the bound. */
import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import { AffectError, errorOf, QueueFullError, shielded } from "./errors.js";
import { framed, varint } from "./frames.js";
import * as pb from "./pb.js";

export const HELLO_ID = 1;
export const BATCH_MAX = 16384;
const BATCH_BYTES = 512 << 10;
const TICKETS_MAX = 4096;
const BODY_BYTES_MAX = (64 << 20) - 1024; // Leaves room for an id, a world and a ticket.
const ENTRY_BYTES = 256; // Charged for each request, beside its body.
const PUBLISH_KEY = 0x2a; // Of Request.publish.
const EVENT_KEY = 0x0a; // Of Publish.events.

/** One event, such as `{ case: "reveal", value: "theft" }`. */
export type EventInit = NonNullable<MessageInitShape<typeof pb.EventSchema>["kind"]>;
/** One request, such as `{ case: "listWorlds", value: {} }`. */
export type RequestInit = Exclude<
  NonNullable<MessageInitShape<typeof pb.RequestSchema>["kind"]>,
  { case: "hello" | "part" | "transfer" | undefined }
>;
export type OnRefusal = (event: pb.Event, error: AffectError) => void;
type Kind = RequestInit["case"];

export interface Submission {
  world?: string | undefined;
  onReply?: (reply: pb.Reply["kind"]) => void;
  /** Of a stream, for when its connection is lost. */
  onBreak?: () => void;
  /** It finishes what was taken earlier, so a full queue does not refuse it. */
  unbounded?: boolean;
}

interface Entry extends Submission {
  id: number;
  kind: Kind;
  /** Its first `size` bytes are an encoded Request; of a batch, an encoded Publish. */
  body: Uint8Array;
  size: number;
  /** Above 0 in a batch. */
  events: number;
  ticket: number;
  madeMs: number;
  firstSentMs: number;
}

interface Barrier {
  lastId: number;
  unanswered: number;
  pass: () => void;
}

export const isStream = (kind: Kind) => ["subscribe", "watch", "record"].includes(kind);
const isCommand = (kind: Kind) => ["publish", "apply", "dropWorld"].includes(kind);

export function encode(request: MessageInitShape<typeof pb.RequestSchema>): Uint8Array {
  return toBinary(pb.RequestSchema, create(pb.RequestSchema, request));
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

export class Queue {
  onWork?: () => void;
  /** Streams aside. */
  unanswered = 0;
  closed = false;
  /** Of the token; it holds until a `connect`. */
  denial: AffectError | undefined;
  #entries = new Map<number, Entry>();
  #unsent = new Set<Entry>();
  #tickets = new Set<number>();
  #barriers = new Set<Barrier>();
  #batch: Entry | undefined;
  #bytes = 0;
  #lastId = HELLO_ID;
  #lastTicket = 0;

  constructor(
    private readonly world: string,
    private readonly bytesMax: number,
    private readonly onRefusal: OnRefusal,
  ) {}

  get empty(): boolean {
    return this.#entries.size === 0;
  }

  submit(kind: RequestInit, submission: Submission): number {
    const body = encode({ kind });
    this.#checkRoom(body.length, submission.unbounded);
    return this.#add(kind.case, body, submission).id;
  }

  addEvent(kind: EventInit): void {
    const event = toBinary(pb.EventSchema, create(pb.EventSchema, { kind }));
    const head = [EVENT_KEY, ...varint(event.length)];
    const size = head.length + event.length;
    this.#checkRoom(size);
    if (!this.#batch || this.#batch.events === BATCH_MAX || this.#batch.size + size > BATCH_BYTES) {
      this.#batch = this.#add("publish", new Uint8Array(), {});
    }
    append(this.#batch, head);
    append(this.#batch, event);
    this.#batch.events++;
    this.#bytes += size;
  }

  cancel(streamId: number): void {
    const entry = this.#entries.get(streamId);
    if (!entry) return;
    if (!this.#unsent.has(entry) && !this.closed) {
      this.submit({ case: "cancel", value: { id: BigInt(streamId) } }, { unbounded: true });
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

  /** The next frames. A command that waits for a ticket holds up the reads that are to see it. */
  take(enoughBytes: number): Buffer {
    const frames = [];
    let size = 0;
    for (const entry of this.#unsent) {
      const ticket = isCommand(entry.kind) ? this.#ticketFor(entry) : undefined;
      if (ticket === null) break;
      this.#unsent.delete(entry);
      if (entry === this.#batch) this.#batch = undefined;
      // Encoded messages that are laid end to end decode as one.
      const frame = framed(
        Buffer.concat([
          encode({ id: BigInt(entry.id), world: entry.world ?? this.world, ticket }),
          Buffer.from(entry.events ? [PUBLISH_KEY, ...varint(entry.size)] : []),
          entry.body.subarray(0, entry.size),
        ]),
      );
      frames.push(frame);
      if ((size += frame.length) >= enoughBytes) break;
    }
    return Buffer.concat(frames);
  }

  /** The connection is lost, so everything is to be sent again. */
  rewind(): void {
    this.#unsent = new Set(this.#entries.values());
    for (const entry of this.#unsent) entry.onBreak?.();
  }

  deliver(id: number, reply: pb.Reply["kind"]): void {
    const entry = this.#entries.get(id);
    if (!entry) return; // A stream that was cancelled.
    if (!isStream(entry.kind) || reply.case === "error") this.#remove(entry);
    if (entry.events) this.#reportRefusals(entry, reply);
    else shielded(() => entry.onReply?.(reply));
    if (!isStream(entry.kind)) this.#countAnswer(entry);
  }

  fail({ code, message }: AffectError, madeByMs = Infinity): void {
    const unsent = create(pb.ErrorSchema, { code, message });
    const unknown = create(pb.ErrorSchema, {
      code: pb.Code.OUTCOME_UNKNOWN,
      message: `${message}; it may or may not have been applied`,
    });
    this.#batch = undefined;
    for (const entry of [...this.#entries.values()].filter(({ madeMs }) => madeMs <= madeByMs)) {
      this.deliver(entry.id, { case: "error", value: entry.ticket ? unknown : unsent });
    }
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

  #add(kind: Kind, body: Uint8Array, { world, onReply, onBreak }: Submission): Entry {
    const id = ++this.#lastId;
    const size = body.length;
    const fresh = { events: 0, ticket: 0, madeMs: performance.now(), firstSentMs: 0 };
    const entry = { id, kind, body, size, world, onReply, onBreak, ...fresh };
    this.#entries.set(id, entry);
    this.#unsent.add(entry);
    this.#batch = undefined;
    this.#bytes += ENTRY_BYTES + size;
    if (!isStream(kind)) this.unanswered++;
    this.onWork?.();
    return entry;
  }

  #remove(entry: Entry): void {
    this.#entries.delete(entry.id);
    this.#unsent.delete(entry);
    this.#tickets.delete(entry.ticket);
    this.#bytes -= ENTRY_BYTES + entry.size;
  }

  /** Null while too many tickets are unanswered. */
  #ticketFor(command: Entry): MessageInitShape<typeof pb.TicketSchema> | null {
    const [oldest = this.#lastTicket + 1] = this.#tickets;
    let ageMs = 0;
    if (command.ticket) {
      ageMs = Math.max(Math.round(performance.now() - command.firstSentMs), 1);
    } else if (this.#lastTicket + 1 - oldest < TICKETS_MAX) {
      command.ticket = ++this.#lastTicket;
      command.firstSentMs = performance.now();
      this.#tickets.add(command.ticket);
    } else {
      return null;
    }
    return { number: BigInt(command.ticket), answeredBelow: BigInt(oldest), ageMs: BigInt(ageMs) };
  }

  /** Events are decoded again only here, so those that are applied cost nothing more. */
  #reportRefusals(batch: Entry, reply: pb.Reply["kind"]): void {
    const refusals = reply.case === "published" ? reply.value.refusals : [];
    if (reply.case !== "error" && !refusals.length) return;
    const errors = new Map(refusals.map(({ event, error }) => [event, error]));
    const { events } = fromBinary(pb.PublishSchema, batch.body.subarray(0, batch.size));
    events.forEach((event, index) => {
      const error = reply.case === "error" ? reply.value : errors.get(index);
      if (!error) return;
      shielded(() => {
        this.onRefusal(event, errorOf(error));
      });
    });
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
