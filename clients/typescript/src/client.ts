/** What a game says and asks. No call here blocks: each queues, or fails with QueueFullError. */
import { EventEmitter } from "node:events";
import type { ConnectionOptions } from "node:tls";
import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { Servers } from "./address.js";
import { AffectError, errorOf, expect, shielded, warn } from "./errors.js";
import { isStream, type RequestInit } from "./lanes.js";
import * as pb from "./pb.js";
import { BATCH_MAX, Queue, type EventInit } from "./queue.js";
import { Router } from "./router.js";
import * as steps from "./steps.js";
import { momentOf, type Moment } from "./steps.js";
import { Stream, Subscription, Watch } from "./streams.js";
import { plain, withValues, wrapped, type State, type Value } from "./values.js";

/** One name or several. A group stands for its members. */
export type Names = string | readonly string[];

export interface ClientOptions {
  /**
   * HOST:PORT, after tls:// for TLS; else AFFECT_SERVER, else 127.0.0.1:7370.
   * For a cluster, any of its nodes, or several with commas between them.
   */
  server?: string;
  /** For requests that name none; else AFFECT_WORLD. Optional while the daemon has one. */
  world?: string;
  /** Else AFFECT_TOKEN. */
  token?: string;
  /** True verifies the daemon by Node's certificates; or give options, such as `{ ca }`. */
  tls?: boolean | ConnectionOptions;
  /** Sends the token beyond loopback even without TLS. */
  allowPlaintext?: boolean;
  /** How long a request or stream outlasts an unreachable daemon. Default: 30,000. */
  giveUpMs?: number;
  /** The room for unanswered requests. Default: 16 MiB. */
  queueBytesMax?: number;
}

export interface SpeechTool {
  name: string;
  description: string;
  /** A JSON Schema of its arguments. */
  schema: { type: "object" } & Record<string, unknown>;
}

interface ClientEvents {
  /** A queued event was not applied or, with OUTCOME_UNKNOWN, may not have been. */
  refusal: [event: pb.Event, error: AffectError];
  /** A queued event was applied, but not quite as it was written. */
  notice: [event: pb.Event, notice: pb.Notice];
  /** In a cluster: its first connection is made, and its last is lost. */
  connect: [];
  disconnect: [reason: AffectError];
}

/** The fields of a message, less those that a call takes by itself. */
type Fields<Schema extends DescMessage, Taken extends string = never> = Partial<
  Omit<MessageInitShape<Schema>, "$typeName" | "$unknown" | Taken>
>;
/** Answers as of that moment in the world's history. */
type AsOf = { at?: Moment };
/** The outputs that each state is to have in its `values`. */
type WithOutputs<Output> = { outputs?: readonly Output[] };

const listed = (names: Names = []) => (typeof names === "string" ? [names] : [...names]);

function intensityOf(value: number | undefined) {
  return value === undefined ? undefined : ({ case: "intensity", value } as const);
}

/** Connects at the first request, and keeps the process alive until `close`. */
export class Client extends EventEmitter<ClientEvents> {
  readonly #queue: Queue;
  readonly #router: Router;

  constructor(options: ClientOptions = {}) {
    super();
    const { AFFECT_SERVER, AFFECT_WORLD, AFFECT_TOKEN } = process.env;
    const world = options.world ?? AFFECT_WORLD ?? "";
    this.#queue = new Queue(
      world,
      options.queueBytesMax ?? 16 << 20,
      (event, error) => {
        if (this.emit("refusal", event, error)) return;
        warn(`an event (${String(event.kind.case)}) failed`, error);
      },
      (event, notice) => {
        if (this.emit("notice", event, notice)) return;
        warn(`an event (${String(event.kind.case)}) has a notice`, notice);
      },
    );
    const server = options.server ?? (AFFECT_SERVER || "127.0.0.1:7370");
    const token = options.token ?? AFFECT_TOKEN ?? "";
    this.#router = new Router(this.#queue, {
      servers: new Servers(server, options.tls, Boolean(token) && !options.allowPlaintext),
      token,
      giveUpMs: options.giveUpMs ?? 30_000,
      onChange: (down) => {
        shielded(() => (down ? this.emit("disconnect", down) : this.emit("connect")));
      },
    });
  }

  get connected(): boolean {
    return this.#router.connected;
  }

  /** Requests that await their reply, streams aside. A batch of events counts as one. */
  get unanswered(): number {
    return this.#queue.unanswered;
  }

  /** Makes one attempt, for a program that would rather fail at once than wait. */
  connect(): Promise<void> {
    return this.#router.attempt();
  }

  /** Waits until all that is queued is answered or has failed. False if time ran out. */
  flush(timeoutMs = Infinity): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = timeoutMs < Infinity ? setTimeout(resolve, timeoutMs, false) : undefined;
      void this.#queue.answered().then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }

  /** Flushes, then fails whatever is still unanswered. */
  async close(timeoutMs = 5000): Promise<void> {
    await this.flush(timeoutMs);
    this.#router.close();
  }

  // Events

  /** Those of one turn of the event loop travel as one batch, in order with other requests. */
  queue(event: EventInit): void {
    this.#queue.addEvent(event);
  }

  tag(
    to: Names,
    tags: pb.Tag | pb.Tag[],
    { intensity, by, cause }: { intensity?: number; by?: string; cause?: string } = {},
  ): void {
    const hasIntensity = intensityOf(intensity);
    const all = Array.isArray(tags) ? tags : [tags];
    this.queue({ case: "tag", value: { to: listed(to), tags: all, hasIntensity, by, cause } });
  }

  /** A deed, by one or several. Its `id` lets later events tell, reveal or retract it. */
  act(
    act: string,
    deed: { by: Names; to?: Names; seenBy?: Names; intensity?: number } & Fields<
      typeof pb.DeedSchema,
      "act" | "by" | "alsoBy" | "to" | "seenBy" | "hasIntensity"
    >,
  ): void {
    const [by, ...alsoBy] = listed(deed.by);
    const people = { by, alsoBy, to: listed(deed.to), seenBy: listed(deed.seenBy) };
    const value = { ...deed, act, ...people, hasIntensity: intensityOf(deed.intensity) };
    this.queue({ case: "act", value });
  }

  feel(to: Names, emotion: pb.Emotion, intensity: number, { by }: { by?: string } = {}): void {
    this.queue({ case: "feel", value: { to: listed(to), levels: [{ emotion, intensity }], by } });
  }

  spawn(name: string, profile: MessageInitShape<typeof pb.ProfileSchema> = {}): void {
    this.queue({ case: "spawn", value: { name, profile } });
  }

  remove(name: string): void {
    this.queue({ case: "remove", value: name });
  }

  /** Moves the world's clock forward. */
  advance(ms: number): void {
    this.queue({ case: "waitMs", value: BigInt(Math.round(ms)) });
  }

  // Requests

  /** One character tells each listener the best news that it lacks. Gives what was said. */
  talk(by: string, to: Names): Promise<pb.Told[]> {
    return this.#say({ case: "talk", value: { by, to: listed(to) } });
  }

  /** One character tells of that deed. Gives what was said to those for whom it was news. */
  tell(id: string, by: string, to: Names): Promise<pb.Told[]> {
    return this.#say({ case: "tell", value: { id, by, to: listed(to) } });
  }

  /** By it, a language model turns a line of talk into one of the world's spoken acts. */
  async speechTool(): Promise<SpeechTool> {
    const answer = await this.#ask({ kind: { case: "speechTool", value: true } });
    const { name, description, schema } = expect(answer, "speechTool");
    return { name, description, schema: JSON.parse(schema) as SpeechTool["schema"] };
  }

  /**
   * Checks the model's arguments for that tool, as JSON text or parsed, and publishes their deed.
   * Gives the deed, or undefined if the model found no act in the line.
   */
  async reportSpeech(
    toolArguments: unknown,
    { by, to, seenBy }: { by: string; to: Names; seenBy?: Names },
  ): Promise<pb.Deed | undefined> {
    const text = typeof toolArguments === "string" ? toolArguments : JSON.stringify(toolArguments);
    const value = { arguments: text, by, to: listed(to), seenBy: listed(seenBy) };
    const deed = expect(await this.#ask({ kind: { case: "speech", value } }), "speech");
    if (!deed.act) return undefined;
    await this.#say({ case: "act", value: deed });
    return deed;
  }

  /** Any request that is no stream. Refusals of single events are inside the reply. */
  async request(request: RequestInit, world?: string, at?: Moment): Promise<pb.Reply["kind"]> {
    if (isStream(request.case)) {
      throw new AffectError(pb.Code.INVALID, "that request is a stream; use stream()");
    }
    return this.#steps(world)(request, at);
  }

  /** Creates the world, or replaces its definition. */
  async apply(
    definition: MessageInitShape<typeof pb.DefinitionSchema>,
    options: Fields<typeof pb.ApplySchema, "definition"> = {},
  ): Promise<pb.Applied> {
    const value = { ...options, definition };
    return expect(await this.request({ case: "apply", value }), "applied");
  }

  /** `variables` gives values to its bare names, as in `joy(ann) > line`. */
  async eval(
    expression: string,
    variables: Record<string, Value> = {},
    { at }: AsOf = {},
  ): Promise<Value> {
    const entries = Object.entries(variables).map(([name, it]) => [name, wrapped(it)] as const);
    const question = { kind: { case: "expression", value: expression } } as const;
    const answer = await this.#ask(question, { variables: Object.fromEntries(entries), at });
    return plain(expect(answer, "value"));
  }

  async state<Output extends string = string>(
    who: string,
    options: { toward?: string; detail?: pb.Detail; cues?: boolean } & WithOutputs<Output> &
      AsOf = {},
  ): Promise<State<Output>> {
    const { toward, outputs, ...query } = options;
    const question = { kind: { case: "who", value: who }, toward } as const;
    const answer = await this.#ask(question, { ...query, outputs: listed(outputs) });
    return withValues(expect(answer, "state"));
  }

  /** From -1 to 1. */
  async opinion(who: string, of: string, { at }: AsOf = {}): Promise<number> {
    const state = await this.state(who, { toward: of, detail: pb.Detail.BRIEF, at });
    return state.hasOpinion.value ?? 0;
  }

  /** The ranked causes of its feelings and mood, and of its opinion of `of`. */
  async why(who: string, of?: string, { at }: AsOf = {}): Promise<pb.Why> {
    return expect(
      await this.#ask({ kind: { case: "why", value: who }, toward: of }, { at }),
      "why",
    );
  }

  /** Newest first. */
  async memories(
    who: string,
    { at, ...filter }: { about?: string; act?: string } & AsOf = {},
  ): Promise<pb.Memory[]> {
    const answer = await this.#ask(
      { kind: { case: "memories", value: { ...filter, who } } },
      { at },
    );
    return expect(answer, "memories").memories;
  }

  /** How it feels, in words. */
  async describe(
    who: string,
    { toward, at, ...form }: { toward?: string; longForm?: boolean; ratings?: boolean } & AsOf = {},
  ): Promise<string> {
    const kind = { case: "describe", value: { ...form, who } } as const;
    return expect(await this.#ask({ kind, toward }, { at }), "description").text;
  }

  /** The long form with its parts as data, for a prompt of your own. */
  async description(
    who: string,
    { toward, at }: { toward?: string } & AsOf = {},
  ): Promise<pb.Description> {
    const kind = { case: "describe", value: { who, longForm: true } } as const;
    return expect(await this.#ask({ kind, toward }, { at }), "description");
  }

  /** Everyone, or a group's members, however many pages that takes. */
  async characters<Output extends string = string>({
    at,
    ...list
  }: Fields<typeof pb.ListSchema, "cursor" | "limit" | "outputs"> &
    WithOutputs<Output> &
    AsOf = {}): Promise<Map<string, State<Output>>> {
    const step = this.#steps();
    const found = new Map<string, State<Output>>();
    let cursor = 0n;
    do {
      const value = { ...list, outputs: listed(list.outputs), cursor, limit: BATCH_MAX };
      const page = expect(await step({ case: "list", value }, at), "listing");
      for (const state of page.characters) found.set(state.name, withValues(state));
      cursor = page.cursor;
      if (at && "agoMs" in at) at = { timeMs: page.timeMs }; // The clock may run on between pages.
    } while (cursor);
    return found;
  }

  /** By character and output, such as a whole market's prices for one player. */
  async outputs<Output extends string>(
    outputs: Output | readonly Output[],
    among: { group?: string; toward?: string } & AsOf = {},
  ): Promise<Map<string, Record<Output, Value>>> {
    const list = { ...among, outputs: listed(outputs), detail: pb.Detail.BRIEF };
    const found = new Map<string, Record<string, Value>>();
    for (const [who, state] of await this.characters(list)) {
      for (const { error } of state.outputs) if (error) throw errorOf(error);
      found.set(who, state.values as Record<string, Value>);
    }
    return found;
  }

  /** The world's definition; with `cast`, with the characters that it has by then. */
  async export({
    at,
    ...value
  }: Fields<typeof pb.ExportSchema> & AsOf = {}): Promise<pb.Definition> {
    return expect(await this.#steps()({ case: "exportWorld", value }, at), "definition");
  }

  /** A hash of the world's state. */
  async digest({ at }: AsOf = {}): Promise<string> {
    return expect(await this.#steps()({ case: "digest", value: {} }, at), "digest");
  }

  // The past

  /** The whole world, for `restore`. */
  save({ at }: AsOf = {}): Promise<Uint8Array> {
    return steps.save(this.#steps(), at);
  }

  /**
   * Makes `world` from a save; else the client's world, else the one that was saved. Await it
   * before you go on, since later calls can overtake a save of over 4 MiB.
   */
  async restore(
    save: Uint8Array,
    { world, replace }: { world?: string; replace?: boolean } = {},
  ): Promise<pb.Restored> {
    const name = world || this.#queue.world || steps.worldIn(save);
    return steps.restore(this.#steps(name), save, replace);
  }

  /** Takes the world back, as to `{ agoMs: 60_000 }`. */
  async rewind(to: Moment, { dryRun }: { dryRun?: boolean } = {}): Promise<pb.Restored> {
    return this.#rewind({ kind: { case: "to", value: momentOf(to) ?? {} }, dryRun });
  }

  /** Takes it to just before the last rewind, or the last restore that replaced it. */
  undoRewind({ dryRun }: { dryRun?: boolean } = {}): Promise<pb.Restored> {
    return this.#rewind({ kind: { case: "undo", value: true }, dryRun });
  }

  /** Makes an unsaved copy of the client's world, with all that its characters remember. */
  async fork(name: string, { at }: AsOf = {}): Promise<pb.Applied> {
    const value = { from: this.#queue.world, withState: true };
    return expect(await this.request({ case: "apply", value }, name, at), "applied");
  }

  /** What befell a character, or what a player did. The options are those of pb.History. */
  async history(
    who?: string,
    {
      since,
      until,
      ...fields
    }: { of?: string; since?: Moment; until?: Moment; limit?: number; samples?: number } = {},
  ): Promise<pb.Chronicle> {
    const asked = { ...fields, who, since: momentOf(since), until: momentOf(until) };
    return steps.history(this.#steps(), asked);
  }

  /** The batches of events that the world applied in that span. */
  playback(since: Moment, until?: Moment): Promise<pb.Recorded[]> {
    return steps.playback(this.#steps(), since, until);
  }

  // Streams

  /** Follows characters and groups; by default, the whole world. */
  subscribe<Output extends string = string>(
    who?: Names,
    options: { threshold?: number; towardEach?: Names } & WithOutputs<Output> &
      Fields<typeof pb.SubscribeSchema, "who" | "hasThreshold" | "outputs" | "towardEach"> = {},
  ): Subscription<Output> {
    const { threshold, ...fields } = options;
    const hasThreshold =
      threshold === undefined ? undefined : ({ case: "threshold", value: threshold } as const);
    const names = { who: listed(who), towardEach: listed(fields.towardEach) };
    const value = { ...fields, ...names, outputs: listed(fields.outputs), hasThreshold };
    return new Subscription(this.#queue, { case: "subscribe", value });
  }

  /** Follows a truth or a word; with `self` in the expression, for each character in `who`. */
  watch(
    expression: string,
    options: { who?: Names; toward?: string; hysteresis?: number } = {},
  ): Watch {
    const value = { ...options, expression, who: listed(options.who) };
    return new Watch(this.#queue, { case: "watch", value });
  }

  /** Follows who tells whom what. Listen for `overheard`. */
  overhear({ who, about }: { who?: Names; about?: string } = {}): Stream {
    return this.stream({ case: "overhear", value: { who: listed(who), about } });
  }

  /** Any `subscribe`, `watch`, `overhear` or `record`. Listen for `reply`. */
  stream(request: RequestInit, world?: string): Stream {
    if (!isStream(request.case)) {
      throw new AffectError(pb.Code.INVALID, "that request is no stream; use request()");
    }
    return new Stream(this.#queue, request, world);
  }

  /** Makes the requests of one call. Only the first can find the queue full. */
  #steps(world?: string): steps.Step {
    let made = 0;
    return async (request, at) => {
      const reply = await new Promise<pb.Reply["kind"]>((onReply) =>
        this.#queue.submit(request, { world, at: momentOf(at), unbounded: made++ > 0, onReply }),
      );
      if (reply.case === "error") throw errorOf(reply.value);
      return reply;
    };
  }

  async #rewind(value: MessageInitShape<typeof pb.RewindSchema>): Promise<pb.Restored> {
    return expect(await this.request({ case: "rewind", value }), "restored");
  }

  async #say(kind: EventInit): Promise<pb.Told[]> {
    const reply = await this.request({ case: "publish", value: { events: [{ kind }] } });
    const { refusals, told } = expect(reply, "published");
    if (refusals[0]?.error) throw errorOf(refusals[0].error);
    return told;
  }

  async #ask(
    question: MessageInitShape<typeof pb.QuestionSchema>,
    {
      at,
      ...query
    }: Fields<typeof pb.QuerySchema, "questions" | "variables"> &
      AsOf & {
        variables?: Record<string, ReturnType<typeof wrapped>>;
      } = {},
  ): Promise<pb.Answer["kind"] | undefined> {
    const value = { ...query, questions: [question] };
    const reply = await this.#steps()({ case: "query", value }, at);
    return expect(reply, "answers").answers[0]?.kind;
  }
}
