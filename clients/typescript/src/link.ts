/** Keeps a connection up for as long as the queue needs one, and moves requests and replies. */
import { randomBytes } from "node:crypto";
import type net from "node:net";
import { isTlsFailure, type Address } from "./address.js";
import { AffectError, errorOf } from "./errors.js";
import { framed, Unframer } from "./frames.js";
import * as pb from "./pb.js";
import { encode, HELLO_ID, type Queue } from "./queue.js";

const VERSION = 1;
const BACKOFF_MS_MIN = 20;
const BACKOFF_MS_MAX = 1000;
const GREETING_MS_MAX = 10_000;
const KEEP_ALIVE_MS = 15_000;
const TURN_BYTES = 256 << 10; // Sent before the event loop's other work gets its turn.

export interface LinkSettings {
  address: Address;
  token: string;
  giveUpMs: number;
  /** With the reason if it is down. */
  onChange: (down?: AffectError) => void;
}

/** A name with several addresses fails with an error for each, and no message of its own. */
function reasonOf(error: Error): string {
  return error instanceof AggregateError ? error.errors.map(reasonOf).join(", ") : error.message;
}

export class Link {
  connected = false;
  readonly #clientId = randomBytes(16).toString("hex");
  #socket: net.Socket | undefined;
  /** For the greeting, or for the next attempt. */
  #timer: NodeJS.Timeout | undefined;
  #attempts: { resolve: () => void; reject: (error: AffectError) => void }[] = [];
  #waking = false;
  #backoffMs = 0;
  #lostMs = -Infinity;

  constructor(
    private readonly queue: Queue,
    private readonly settings: LinkSettings,
  ) {
    queue.onWork = this.#wake;
  }

  /** The outcome of the next attempt to connect. */
  attempt(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.queue.checkOpen();
      if (this.connected) resolve();
      else this.#attempts.push({ resolve, reject });
      this.#wake();
    });
  }

  close(): void {
    this.queue.closed = true;
    this.#hangUp(new AffectError(pb.Code.UNAVAILABLE, "the client was closed"));
  }

  /** Waiting for the turn's end is what gathers its events into one batch. */
  readonly #wake = (): void => {
    if (this.#waking) return;
    this.#waking = true;
    setImmediate(() => {
      this.#waking = false;
      if (this.connected) this.#transmit();
      else if (!this.#timer && (!this.queue.empty || this.#attempts.length)) this.#dial();
    });
  };

  #transmit(): void {
    if (!this.#socket || this.#socket.writableNeedDrain) return;
    const frames = this.queue.take(TURN_BYTES);
    if (frames.length) this.#socket.write(frames);
    if (frames.length >= TURN_BYTES) this.#wake();
  }

  /** Nothing else goes out before the Welcome, so a refused client has applied nothing. */
  #dial(): void {
    const socket = this.settings.address.dial(() => {
      const value = { version: VERSION, clientId: this.#clientId, token: this.settings.token };
      socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
      socket.write(framed(encode({ id: BigInt(HELLO_ID), kind: { case: "hello", value } })));
    });
    const unframer = new Unframer();
    const lose = (reason: string) => {
      if (socket === this.#socket) this.#lose(reason);
    };
    this.#socket = socket;
    this.#timer = setTimeout(lose, GREETING_MS_MAX, "no greeting came; is that its tcp= address?");
    socket.on("drain", this.#wake);
    socket.on("data", (data) => {
      if (socket === this.#socket) this.#receive(unframer.replies(data));
    });
    socket.on("error", (error) => {
      if (socket === this.#socket && !this.connected && isTlsFailure(socket, error)) {
        const message = `no TLS with ${this.settings.address.server}: ${error.message.trim()}`;
        this.#hangUp(new AffectError(pb.Code.PROTOCOL, message));
      } else {
        lose(reasonOf(error));
      }
    });
    socket.on("close", () => {
      lose(
        this.connected
          ? "the connection was closed"
          : "it hung up without a greeting; is that its tcp= address, and does it want TLS?",
      );
    });
  }

  #receive(replies: Iterable<pb.Reply>): void {
    try {
      for (const { id, kind } of replies) {
        if (id > HELLO_ID && this.connected) this.queue.deliver(Number(id), kind);
        else if (kind.case === "welcome") this.#welcome();
        else throw kind.case === "error" ? errorOf(kind.value) : new Error("no welcome");
      }
      if (this.connected) this.#wake(); // Answers free tickets.
    } catch (error) {
      const message =
        `${this.settings.address.server} does not speak affectd's protocol; ` +
        "use the address that the daemon printed after tcp=";
      this.#hangUp(
        error instanceof AffectError ? error : new AffectError(pb.Code.PROTOCOL, message),
      );
    }
  }

  #welcome(): void {
    clearTimeout(this.#timer);
    this.connected = true;
    this.queue.denial = undefined;
    this.#backoffMs = 0;
    for (const { resolve } of this.#attempts.splice(0)) resolve();
    this.settings.onChange();
  }

  /** Requests are given up only here, so never without a fresh failure. */
  #lose(reason: string): void {
    const message = `cannot reach affectd at ${this.settings.address.server}: ${reason}`;
    const patienceEndedMs = performance.now() - this.settings.giveUpMs;
    const patient = this.connected || this.#lostMs > patienceEndedMs;
    this.#hangUp(
      new AffectError(pb.Code.UNAVAILABLE, message),
      patient ? -Infinity : patienceEndedMs,
    );
  }

  /** Fails what was made by that time: by default everything, as trying again would not help. */
  #hangUp(error: AffectError, madeByMs = Infinity): void {
    this.#socket?.destroy();
    this.#socket = undefined;
    clearTimeout(this.#timer);
    if (error.code === pb.Code.DENIED) this.queue.denial = error;
    if (!this.queue.closed) this.#backOff();
    if (this.connected) {
      this.connected = false;
      this.#lostMs = performance.now();
      this.queue.rewind();
      this.settings.onChange(error);
    }
    for (const { reject } of this.#attempts.splice(0)) reject(error);
    this.queue.fail(error, madeByMs);
  }

  #backOff(): void {
    this.#backoffMs = Math.min(Math.max(2 * this.#backoffMs, BACKOFF_MS_MIN), BACKOFF_MS_MAX);
    const retry = () => {
      this.#timer = undefined;
      this.#wake();
    };
    this.#timer = setTimeout(retry, this.#backoffMs * (1 - Math.random() / 4));
  }
}
