/** Streams, and the last-known values that they keep through an outage. */
import { EventEmitter } from "node:events";
import { create } from "@bufbuild/protobuf";
import { AffectError, errorOf, warn } from "./errors.js";
import type { RequestInit } from "./lanes.js";
import * as pb from "./pb.js";
import type { Queue } from "./queue.js";
import { withValues, type State } from "./values.js";

export interface Update<Output extends string = string> extends pb.Update {
  characters: State<Output>[];
}

interface StreamEvents<Output extends string> {
  /** Each reply, as it came. */
  reply: [reply: pb.Reply["kind"]];
  /** Of a Subscription. When it starts over, `gone` also names those that went meanwhile. */
  update: [update: Update<Output>];
  /** Of a Watch. When it starts over, it also tells of those for whom it turned false meanwhile. */
  fired: [fired: pb.Fired];
  /** Of `overhear`. What is said during an outage is missed. */
  overheard: [overheard: pb.Overheard];
  /** It has ended, other than by `cancel`. */
  end: [error: AffectError];
}

/** Runs until `cancel` or an error, and starts over by itself after each reconnect or rewind. */
export class Stream<Output extends string = string> extends EventEmitter<StreamEvents<Output>> {
  /** False while what it holds is only the last that was known. */
  live = false;
  /** Why it ended. */
  error: AffectError | undefined;
  /** Resolves once the first snapshot is whole. */
  readonly ready: Promise<void>;
  readonly #queue;
  readonly #id;
  #settle!: { resolve: () => void; reject: (error: AffectError) => void };

  constructor(queue: Queue, request: RequestInit, world?: string) {
    super();
    this.#queue = queue;
    this.#id = queue.submit(request, {
      world,
      onReply: (reply) => {
        if (reply.case === "error") {
          this.#fail(errorOf(reply.value));
        } else {
          this.take(reply);
          this.emit("reply", reply);
        }
      },
      onBreak: () => {
        this.interrupt();
      },
    });
    this.ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
    this.ready.catch(() => undefined); // Nobody has to await it.
  }

  cancel(): void {
    this.#queue.cancel(this.#id);
    this.live = false;
    this.#settle.reject(new AffectError(pb.Code.UNAVAILABLE, "the stream was cancelled"));
  }

  protected take(reply: pb.Reply["kind"]): void {
    if (reply.case) this.goLive();
    if (reply.case === "overheard" && (reply.value.told.length || reply.value.skipped)) {
      this.emit("overheard", reply.value);
    }
  }

  protected goLive(): void {
    this.live = true;
    this.#settle.resolve();
  }

  protected interrupt(): void {
    this.live = false;
  }

  #fail(error: AffectError): void {
    this.live = false;
    this.error = error;
    this.#settle.reject(error);
    if (!this.emit("end", error) && !this.#queue.closed) warn("a stream has ended", error);
  }
}

export class Subscription<Output extends string = string> extends Stream<Output> {
  readonly #states = new Map<string, State<Output>>();
  /** Held from before it started over. */
  #unconfirmed = new Set<string>();

  /** The last-known state of each character that it covers. */
  get states(): ReadonlyMap<string, State<Output>> {
    return this.#states;
  }

  protected override take(reply: pb.Reply["kind"]): void {
    if (reply.case !== "update") return;
    const characters = reply.value.characters.map(withValues<Output>);
    const update = Object.assign(reply.value, { characters });
    if (update.startsOver) this.interrupt();
    for (const { name } of characters) this.#unconfirmed.delete(name);
    if (update.snapshotEnd) {
      update.gone = [...new Set([...update.gone, ...this.#unconfirmed])];
      this.#unconfirmed.clear();
      this.goLive();
    }
    for (const name of update.gone) this.#states.delete(name);
    for (const state of characters) this.#states.set(state.name, state);
    this.emit("update", update);
  }

  protected override interrupt(): void {
    super.interrupt();
    this.#unconfirmed = new Set(this.#states.keys());
  }
}

const keyOf = (who: string, toward: string) => who && `${who}\0${toward}`;

export class Watch extends Stream {
  /** By `who` and `toward`, which are empty without `self`. */
  readonly #true = new Map<string, pb.Fired>();
  /** Held from before it started over. */
  #unconfirmed = new Map<string, pb.Fired>();

  /** The last that was known. With `self`: whether it is true for anyone. */
  get truth(): boolean {
    return this.#true.size > 0;
  }

  /** With `self`: each character for whom it is true, with its `other`. */
  get trueFor(): { who: string; toward: string }[] {
    return [...this.#true.values()].flatMap(({ who, toward }) => (who ? { who, toward } : []));
  }

  /**
   * For an expression that gives a word: the last that was known. `who` is its `self`, and `toward`
   * its `other`. Where `other` is anyone, it is undefined for those who have a stranger's word.
   */
  word(who = "", toward = ""): string | undefined {
    return this.#true.get(keyOf(who, toward))?.word || undefined;
  }

  protected override take(reply: pb.Reply["kind"]): void {
    if (reply.case !== "fired") return;
    const fired = reply.value;
    if (fired.startsOver) this.interrupt();
    if (fired.initial && !fired.who) {
      this.goLive();
      for (const { who, toward, word: was } of this.#unconfirmed.values()) {
        if (who) this.#note(create(pb.FiredSchema, { timeMs: fired.timeMs, who, toward, was }));
      }
    }
    this.#note(fired);
  }

  protected override interrupt(): void {
    super.interrupt();
    this.#unconfirmed = new Map(this.#true);
  }

  #note(fired: pb.Fired): void {
    const key = keyOf(fired.who, fired.toward);
    this.#unconfirmed.delete(key);
    if (!fired.truth) this.#true.delete(key);
    // With `self`, the Fired that ends the start only sums up those before it.
    else if (fired.who || fired.word || !this.truth) this.#true.set(key, fired);
    this.emit("fired", fired);
  }
}
