/** Streams, and the last-known values that they keep through an outage. */
import { EventEmitter } from "node:events";
import { create } from "@bufbuild/protobuf";
import { AffectError, errorOf, warn } from "./errors.js";
import type { RequestInit } from "./lanes.js";
import * as pb from "./pb.js";
import type { Queue } from "./queue.js";
import { withValues, type Pair, type State, type Values } from "./values.js";

export interface Update<Output extends string = string> extends pb.Update {
  characters: State<Output>[];
  pairs: Pair<Output>[];
}

interface StreamEvents<Output extends string> {
  /** Each reply, as it came. */
  reply: [reply: pb.Reply["kind"]];
  /** Of a Subscription. When it starts over, it also has as `gone` those that went meanwhile. */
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

const keyOf = (who: string, toward: string) => who && `${who}\0${toward}`;

export class Subscription<Output extends string = string> extends Stream<Output> {
  readonly #states = new Map<string, State<Output>>();
  readonly #pairs = new Map<string, Map<string, Pair<Output>>>();
  /** Held from before it started over. */
  #unconfirmed = new Set<string>();
  #unconfirmedPairs = new Map<string, pb.Pair>();

  /** The last-known state of each character that it covers. */
  get states(): ReadonlyMap<string, State<Output>> {
    return this.#states;
  }

  /** With `towardEach` or `towardAnyone`: by character, the names that are not as strangers to it. */
  get pairs(): ReadonlyMap<string, ReadonlyMap<string, Pair<Output>>> {
    return this.#pairs;
  }

  /** The character's outputs toward one of those names: its pair's, or else a stranger's. */
  valuesToward(who: string, toward: string): Values<Output> {
    return (this.#pairs.get(who)?.get(toward) ?? this.#states.get(who))?.values ?? {};
  }

  protected override take(reply: pb.Reply["kind"]): void {
    if (reply.case !== "update") return;
    const { characters, pairs, startsOver, snapshotEnd } = reply.value;
    if (startsOver) this.interrupt();
    for (const { name } of characters) this.#unconfirmed.delete(name);
    for (const { who, toward } of pairs) this.#unconfirmedPairs.delete(keyOf(who, toward));
    if (snapshotEnd) {
      this.#addUnconfirmedAsGone(reply.value);
      this.goLive();
    }
    const update = Object.assign(reply.value, {
      characters: characters.map(withValues),
      pairs: pairs.map(withValues),
    });
    for (const name of update.gone) {
      this.#states.delete(name);
      this.#pairs.delete(name);
    }
    for (const state of update.characters) this.#states.set(state.name, state);
    for (const pair of update.pairs) this.#keep(pair);
    this.emit("update", update);
  }

  protected override interrupt(): void {
    super.interrupt();
    this.#unconfirmed = new Set(this.#states.keys());
    const pairs = [...this.#pairs.values()].flatMap((own) => [...own.values()]);
    this.#unconfirmedPairs = new Map(pairs.map((pair) => [keyOf(pair.who, pair.toward), pair]));
  }

  #addUnconfirmedAsGone(update: pb.Update): void {
    const gone = new Set([...update.gone, ...this.#unconfirmed]);
    update.gone = [...gone];
    for (const { who, toward } of this.#unconfirmedPairs.values()) {
      if (!gone.has(who)) update.pairs.push(create(pb.PairSchema, { who, toward, gone: true }));
    }
    this.#unconfirmed.clear();
    this.#unconfirmedPairs.clear();
  }

  #keep(pair: Pair<Output>): void {
    const own = this.#pairs.get(pair.who) ?? new Map<string, Pair<Output>>();
    if (pair.gone) own.delete(pair.toward);
    else own.set(pair.toward, pair);
    if (own.size) this.#pairs.set(pair.who, own);
    else this.#pairs.delete(pair.who);
  }
}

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
