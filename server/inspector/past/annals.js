// What a world's history says of someone, kept up to date. The daemon replays the world to answer,
// so a span is read once, and after that only what is new.
import { Unreachable, call } from "../common/api.js";
import { sleep, whileVisible } from "../common/pace.js";
import { timeOf } from "../common/times.js";

const CHECK_MS = 250;
const RETRY_MS = 3000;
// Time alone brings gossip and the like, but seldom.
const QUIET_MS = 5000;
const REST_FACTOR = 25;
const REMEMBERED = 6;

/**
 * @typedef {object} Wish
 * @property {string} key Tells it from other wishes. `since` may move on under one key.
 * @property {{who?: string, of?: string, feed?: boolean, limit: number}} request
 * @property {number} since
 * @property {number} until Infinity to follow the world.
 * @property {number} [samples] Over the span.
 * @property {number} [allowanceMs] It reads no further back once that has taken so long.
 */

/** @param {WorldInfo} world */
export const hasHistory = (world) => world.historySinceMs !== undefined;

/** @param {WorldInfo} world */
export const beginningOf = (world) => Number(world.historySinceMs ?? 0);

/** @param {WorldInfo} world @param {Welcome} welcome */
export function whyNoHistory({ saved }, { readOnly }) {
  if (readOnly) return "A read-only daemon has no history.";
  if (!saved) return "This world is not saved, so it has no history.";
  return "This world has no history: the daemon runs with --history off, or has no room for it.";
}

/** Runs tasks one after another. */
function makeQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} task */
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

// The daemon has two places for replays. A tab takes one, and then rests before it asks for news.
const [inTurn, afterRest] = [makeQueue(), makeQueue()];
let restedAt = 0;
let lastTook = 0;

/**
 * A request that has gone out is never aborted, since the daemon would finish it all the same.
 * @param {string} world @param {object} request @param {AbortSignal} signal
 */
const replay = (world, request, signal) =>
  inTurn(async () => {
    signal.throwIfAborted();
    const started = performance.now();
    /** @type {Chronicle} */
    const chronicle = await call(world, "history", request);
    return { chronicle, took: performance.now() - started };
  });

/** Keeps the last, and others at least that far apart. @param {Sample[]} samples @param {number} apartMs */
export function thinned(samples, apartMs) {
  let next = -Infinity;
  return samples.filter((sample, i) => {
    if (timeOf(sample) < next && i < samples.length - 1) return false;
    next = timeOf(sample) + apartMs;
    return true;
  });
}

/** @type {Map<string, Annals>} They outlast a view, so that moving the time slider reads no span again. */
const remembered = new Map();

/** For after an erase, which changes what the history says. */
export const forgetAnnals = () => remembered.clear();

export class Annals {
  /** @type {Entry[]} The latest, oldest first, with none missing in between. */
  entries = [];
  /** @type {Sample[]} */
  samples = [];
  /** How many entries lie before those, and whether that is only the least that there are. */
  omitted = 0;
  uncounted = false;
  isBegun = false;
  /** @type {string | undefined} */
  cursor;
  tookMs = 0;
  readAt = performance.now();
  /** @type {Promise<void> | undefined} */
  reading;

  /** @param {WorldInfo} world @param {Wish} wish */
  constructor(world, wish) {
    this.wish = wish;
    /** As it stood when this was last brought up to date. */
    this.world = world;
    this.until = Math.min(wish.until, timeOf(world));
    this.since = Math.min(wish.since, this.until);
    /** How far back it has been read. */
    this.reached = this.until;
  }

  get wantsEarlier() {
    const { request, samples, allowanceMs = Infinity } = this.wish;
    const hasRoom = Boolean(samples) || this.entries.length < request.limit;
    return !this.isBegun || (Boolean(this.cursor) && hasRoom && this.tookMs < allowanceMs);
  }

  /** @param {WorldInfo} world */
  isBehind(world) {
    const isStale = timeOf(world) > this.until && performance.now() - this.readAt > QUIET_MS;
    const hasCommands = Number(world.command ?? 0) > Number(this.world.command ?? 0);
    return timeOf(this.world) <= this.wish.until && (hasCommands || isStale);
  }

  /** @param {Entry[]} entries */
  keepLatest(entries) {
    this.entries = entries.slice(-this.wish.request.limit);
    this.omitted += entries.length - this.entries.length;
  }

  /** @param {AbortSignal} signal */
  async readEarlier(signal) {
    const span = { since: { timeMs: this.since }, until: { timeMs: this.until } };
    const request = { ...this.wish.request, ...span, samples: this.wish.samples };
    const { chronicle, took } = await replay(
      this.world.name,
      { ...request, cursor: this.cursor },
      signal,
    );
    this.keepLatest([...(chronicle.entries ?? []), ...this.entries]);
    this.omitted += Number(chronicle.entriesOmitted ?? 0);
    this.samples.unshift(...(chronicle.samples ?? []));
    this.cursor = chronicle.cursor;
    this.uncounted = Boolean(this.cursor);
    this.reached = this.cursor ? Number(chronicle.sinceMs ?? 0) : this.since;
    this.tookMs += took;
    this.isBegun = true;
  }

  /**
   * More may have happened at the last instant that was read, so that is read again and replaced.
   * @param {WorldInfo} world @param {Wish} wish As it is now. @param {AbortSignal} signal
   */
  async readLater(world, wish, signal) {
    const [since, until] = [this.until, Math.min(wish.until, timeOf(world))];
    const apart = Math.max(until - wish.since, 1) / (wish.samples ?? 1);
    const samples = wish.samples && Math.min(Math.ceil((until - since) / apart) + 1, wish.samples);
    const news = new Annals(world, { ...wish, since, samples, allowanceMs: Infinity });
    while (news.wantsEarlier) await news.readEarlier(signal);
    // As in `poll`, the quicker of the last two counts.
    restedAt = performance.now() + Math.min(news.tookMs, lastTook) * REST_FACTOR;
    lastTook = news.tookMs;

    const earlier = this.entries.filter((entry) => timeOf(entry) < since);
    const known = this.omitted + this.entries.length;
    if (this.omitted && !earlier.length) {
      // Those that were left out may be of that last instant too.
      this.omitted = Math.max(known - news.entries.length, news.omitted);
      this.uncounted = true;
    } else this.omitted += news.omitted;
    this.uncounted ||= news.uncounted;
    this.keepLatest([...earlier, ...news.entries]);
    const kept = this.samples.filter((each) => timeOf(each) < since);
    this.samples = thinned(
      [...kept, ...news.samples].filter((each) => timeOf(each) >= wish.since - apart),
      apart / 2,
    );
    const last = Number(this.world.command);
    if (news.entries.some(({ kind, command }) => kind === "erase" && Number(command) > last))
      forgetAnnals();
    Object.assign(this, { world, until, readAt: performance.now() });
  }
}

/** @param {WorldInfo} world @param {Wish} wish */
function annalsFor(world, wish) {
  const key = JSON.stringify([world.name, world.course, wish.key, wish.request]);
  const annals = remembered.get(key) ?? new Annals(world, wish);
  remembered.delete(key);
  remembered.set(key, annals);
  for (const old of [...remembered.keys()].slice(0, -REMEMBERED)) remembered.delete(old);
  return annals;
}

/**
 * Keeps the annals that are wished for up to date. After a rewind they begin anew.
 * @param {Page} page @param {() => Wish | undefined} wished
 * @param {() => void} show Called soon after anything has changed, but never at once.
 */
export function follow(page, wished, show) {
  const atFirst = page.world;
  const worldNow = () => (page.at === undefined ? page.world : atFirst);
  const follower = {
    /** @type {unknown} */
    error: undefined,
    /** None without a wish or a history. */
    get annals() {
      const wish = hasHistory(worldNow()) && wished();
      return wish ? annalsFor(worldNow(), wish) : undefined;
    },
  };

  /** @param {Annals} annals @param {AbortSignal} signal @returns {Promise<void> | undefined} */
  function read(annals, signal) {
    if (annals.wantsEarlier) return annals.readEarlier(signal);
    if (!annals.isBehind(worldNow())) return;
    return afterRest(async () => {
      await sleep(restedAt - performance.now(), signal);
      const wish = wished();
      if (wish && follower.annals === annals) await annals.readLater(worldNow(), wish, signal);
    });
  }

  whileVisible(page.signal, async (signal) => {
    for (let shown; !signal.aborted;) {
      const { annals } = follower;
      const reading =
        annals && (annals.reading ??= read(annals, signal)?.finally(() => delete annals.reading));
      let rest = CHECK_MS;
      try {
        if (reading && shown !== annals) queueMicrotask(show);
        await reading;
        follower.error = undefined;
      } catch (error) {
        const isCalledOff = error instanceof DOMException;
        if (!isCalledOff && !(error instanceof Unreachable)) follower.error = error;
        if (!isCalledOff) rest = RETRY_MS;
      }
      if (!signal.aborted && (reading || shown !== annals)) show();
      shown = annals;
      await sleep(rest, signal);
    }
  });
  return follower;
}
