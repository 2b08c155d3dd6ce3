/** One connection, from dialling to its end. */
import type net from "node:net";
import { isTlsFailure, type Servers } from "./address.js";
import { AffectError, errorOf } from "./errors.js";
import { encode, framed, Unframer } from "./frames.js";
import * as pb from "./pb.js";

export const HELLO_ID = 1;
const TICK_MS = 250;
const KEEP_ALIVE_MS = 15_000;

export interface Owner {
  readonly servers: Servers;
  readonly hello: pb.Hello;
  readonly silenceMsMax: number;
  /** It may throw AffectError, to end the link. */
  onWelcome(link: Link, welcome: pb.Welcome): void;
  /** Pulses too. */
  onReply(reply: pb.Reply): void;
  onWritable(): void;
  /** Only UNAVAILABLE is worth another attempt. */
  onEnd(link: Link, error: AffectError): void;
}

/** A name with several addresses fails with an error for each, and no message of its own. */
function reasonOf(error: Error): string {
  return error instanceof AggregateError ? error.errors.map(reasonOf).join(", ") : error.message;
}

export class Link {
  readonly dialledMs = performance.now();
  greeted = false;
  readonly #unframer = new Unframer();
  readonly #watchdog: NodeJS.Timeout;
  #socket: net.Socket | undefined;
  #silenceMs = 0;
  #closed = false;

  constructor(
    readonly address: string,
    private readonly owner: Owner,
  ) {
    this.#watchdog = setInterval(this.#tick, TICK_MS);
    try {
      this.#dial();
    } catch (error) {
      setImmediate(this.#end, error as AffectError); // Once the owner holds this link.
    }
  }

  get writable(): boolean {
    return this.greeted && !this.#socket?.writableNeedDrain;
  }

  write(frames: Buffer): void {
    if (frames.length) this.#socket?.write(frames);
  }

  /** It makes no more calls to its owner. */
  close(): void {
    this.#closed = true;
    clearInterval(this.#watchdog);
    this.#socket?.destroy();
  }

  readonly #end = (error: AffectError): void => {
    if (this.#closed) return;
    this.close();
    this.owner.onEnd(this, error);
  };

  #lose(reason: string): void {
    const message = `cannot reach affectd at ${this.address}: ${reason}`;
    this.#end(new AffectError(pb.Code.UNAVAILABLE, message));
  }

  /** It counts ticks and not time, so a busy program is not taken for a silent daemon. */
  readonly #tick = (): void => {
    if ((this.#silenceMs += TICK_MS) <= this.owner.silenceMsMax) return;
    this.#lose(this.greeted ? "it has gone silent" : "no greeting came; is that its tcp= address?");
  };

  /** Nothing else goes out before the Welcome, so a refused client has applied nothing. */
  #dial(): void {
    const socket = this.owner.servers.dial(this.address, () => {
      const kind = { case: "hello", value: this.owner.hello } as const;
      socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
      socket.write(framed(encode({ id: BigInt(HELLO_ID), kind })));
    });
    this.#socket = socket;
    socket.on("drain", () => {
      this.owner.onWritable();
    });
    socket.on("data", this.#receive);
    socket.on("error", (error) => {
      if (!this.greeted && isTlsFailure(socket, error)) {
        const message = `no TLS with ${this.address}: ${error.message.trim()}`;
        this.#end(new AffectError(pb.Code.PROTOCOL, message));
      } else {
        this.#lose(reasonOf(error));
      }
    });
    socket.on("close", () => {
      this.#lose(
        this.greeted
          ? "the connection was closed"
          : "it hung up without a greeting; is that its tcp= address, and does it want TLS?",
      );
    });
  }

  readonly #receive = (data: Buffer): void => {
    this.#silenceMs = 0;
    try {
      for (const reply of this.#unframer.replies(data)) if (!this.#closed) this.#take(reply);
    } catch (error) {
      const message =
        `${this.address} does not speak affectd's protocol; ` +
        "use the address that the daemon printed after tcp=";
      this.#end(error instanceof AffectError ? error : new AffectError(pb.Code.PROTOCOL, message));
    }
  };

  #take(reply: pb.Reply): void {
    const { id, kind } = reply;
    if (kind.case === "error" && kind.value.code === pb.Code.MOVED) {
      this.#lose(kind.value.message);
    } else if (kind.case === "error" && id <= HELLO_ID) {
      this.#end(errorOf(kind.value));
    } else if (this.greeted) {
      this.owner.onReply(reply);
    } else if (kind.case === "welcome") {
      if (!kind.value.cluster) clearInterval(this.#watchdog); // A single daemon sends no pulses.
      this.greeted = true;
      this.owner.onWelcome(this, kind.value);
    } else {
      throw new Error("no welcome");
    }
  }
}
