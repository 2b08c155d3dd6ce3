// Counting and searching a world of any size. The daemon does both, a slice at a time.
import { call } from "../common/api.js";
import { repeat, sleep } from "../common/pace.js";
import { word } from "../common/words.js";

const SHORTEST_WAIT_MS = 2000;
const CHARACTERS_PER_MS = 4; // Each four characters add a millisecond of waiting.
const WAIT_FACTOR = 10; // For a count that is slow for its size.
const LONGEST_PAUSE_MS = 100;

/** One slice is asked for at a time, whichever card wants it. */
let turn = Promise.resolve();

/** @param {string} world @param {CensusRequest} request @param {AbortSignal} signal @returns {Promise<Slice>} */
function nextSlice(world, request, signal) {
  let started = 0;
  const reply = turn.then(() => {
    started = performance.now();
    return call(world, "list", { ...request, detail: "DETAIL_BRIEF" }, { signal });
  });
  // The game gets as much time as the slice took.
  const pause = () => sleep(Math.min(performance.now() - started, LONGEST_PAUSE_MS), signal);
  turn = reply.then(pause, () => {});
  return reply;
}

/** @param {Page} page @param {CensusRequest} request @param {AbortSignal} signal */
async function* slices(page, request, signal) {
  let cursor;
  do {
    const slice = await nextSlice(page.world.name, { ...request, cursor }, signal);
    cursor = slice.cursor;
    yield slice;
  } while (cursor);
}

/** @param {Map<string, number>} counts @param {string} key */
const add = (counts, key, count = 0) => counts.set(key, (counts.get(key) ?? 0) + count);

/** @param {Page} page @param {AbortSignal} signal */
export async function countEveryone(page, signal) {
  /** @type {Census} */
  const all = {
    characters: 0,
    seems: new Map(),
    moods: new Map(),
    groups: new Map(),
    members: new Map(),
  };
  for await (const slice of slices(page, { countOnly: true }, signal)) {
    all.characters += slice.matched ?? 0;
    add(all.seems, "dead", slice.dead);
    for (const each of slice.demeanours ?? []) add(all.seems, word(each.demeanour), each.count);
    for (const each of slice.moods ?? []) add(all.moods, word(each.mood), each.count);
    for (const { name, count, members = 0 } of slice.groups ?? []) {
      add(all.groups, name, count);
      all.members.set(name, members);
    }
  }
  return all;
}

/** @param {Listed} a @param {Listed} b */
const bySortKey = (a, b) => (atob(a.sortKey) < atob(b.sortKey) ? -1 : 1);

/**
 * Up to `limit` matches in the daemon's order, with how many there are and how many come before.
 * @param {Page} page @param {CensusRequest & {limit: number}} request @param {AbortSignal} signal
 * @param {(examined: number) => void} [progress] Called between slices.
 * @returns {Promise<Matches>}
 */
export async function findMatches(page, request, signal, progress) {
  /** @type {Listed[]} */
  let characters = [];
  let [matched, skipped, examined] = [0, 0, 0];
  for await (const slice of slices(page, { ...request, sorted: true }, signal)) {
    characters = characters.concat(slice.characters ?? []).sort(bySortKey);
    characters = request.before
      ? characters.slice(-request.limit)
      : characters.slice(0, request.limit);
    matched += slice.matched ?? 0;
    skipped += slice.skipped ?? 0;
    examined += slice.examined ?? 0;
    if (slice.cursor && !signal.aborted) progress?.(examined);
  }
  const earlier = request.before ? matched - skipped - characters.length : skipped;
  return { characters, matched, earlier };
}

/** About that many, spread evenly. @param {Page} page @param {number} sample @param {AbortSignal} signal */
export const takeSample = async (page, sample, signal) =>
  (await nextSlice(page.world.name, { sample }, signal)).characters ?? [];

/** The least time between two counts. @param {Page} page */
export const waitMs = (page) =>
  Math.max(SHORTEST_WAIT_MS, (page.world.characters ?? 0) / CHARACTERS_PER_MS);

/** @param {Page} page */
export const isCountedSeldom = (page) => page.at === undefined && waitMs(page) > SHORTEST_WAIT_MS;

const recounts = new EventTarget();

/** Refreshes every card that counts. */
export const countAgain = () => void recounts.dispatchEvent(new Event("asked"));

/**
 * Loads and shows over and over, and less often as the world is larger.
 * @template T
 * @param {Page} page
 * @param {object} card
 * @param {(signal: AbortSignal) => Promise<T>} card.load
 * @param {(loaded: T) => void} card.show
 * @param {(error: unknown) => void} card.fail
 * @returns {() => void} Refreshes at once.
 */
export function keepCounting(page, { load, show, fail }) {
  let previous = 0;
  /** @param {AbortSignal} signal */
  async function count(signal) {
    const started = performance.now();
    const loaded = await load(signal);
    const took = performance.now() - started;
    const wait = Math.max(waitMs(page), Math.min(took, previous) * WAIT_FACTOR);
    previous = took;
    if (!signal.aborted) show(loaded);
    return wait;
  }
  const refresh = repeat(page.signal, SHORTEST_WAIT_MS, count, fail);
  recounts.addEventListener("asked", refresh, { signal: page.signal });
  return refresh;
}
