// Listing a world of any size: from a sample, or page by page.
import { call } from "./api.js";
import { sleep } from "./pace.js";
import { counted, word } from "./words.js";

/** A world up to this size is always read whole, and a larger one is sampled at this size. */
export const SAMPLE = 2000;
const PROGRESS_MS = 300;

/**
 * @typedef {object} Survey
 * @property {State[]} characters
 * @property {number} examined
 * @property {number} matched
 * @property {Record<string, number>} demeanours With the dead as one more.
 * @property {boolean} whole Whether it examined everyone.
 */

/** @param {Survey} found @param {Listing} page @param {ListRequest} request */
function merge(found, page, request) {
  found.characters.push(...(page.characters ?? []));
  if (request.rankBy) found.characters.sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  found.characters.splice(request.limit);
  found.examined += Number(page.examined ?? 0);
  found.matched += Number(page.matched ?? 0);
  const counts = [...(page.demeanours ?? []), { demeanour: "dead", count: page.dead }];
  for (const { demeanour, count = 0 } of counts)
    found.demeanours[word(demeanour)] = (found.demeanours[word(demeanour)] ?? 0) + Number(count);
}

/**
 * Pages to the end or, unless it is ranked, until it has `limit` characters.
 * @param {string} world @param {ListRequest} request @param {AbortSignal} signal
 * @param {(found: Survey) => void} [progress] Called a few times a second.
 */
export async function scan(world, request, signal, progress) {
  /** @type {Survey} */
  const found = { characters: [], examined: 0, matched: 0, demeanours: {}, whole: false };
  let reported = performance.now();
  for (let cursor; ;) {
    const started = performance.now();
    /** @type {Listing} */
    const page = await call(
      world,
      "list",
      { ...request, detail: "DETAIL_BRIEF", cursor },
      { signal },
    );
    merge(found, page, request);
    cursor = page.cursor;
    found.whole = !cursor && !request.sample;
    if (!cursor || request.sample) return found;
    if (!request.rankBy && found.characters.length === request.limit) return found;
    const took = performance.now() - started;
    if (started - reported > PROGRESS_MS) {
      progress?.(found);
      reported = started;
    }
    await sleep(took, signal); // The game gets at least as much time as the scan.
  }
}

/** @param {Page} page */
export const isLarge = (page) => (page.world.characters ?? 0) > SAMPLE;

/** Cheap enough to repeat. @param {Page} page @param {ListRequest} request @param {AbortSignal} signal */
export const glance = (page, request, signal) =>
  scan(page.world.name, isLarge(page) ? { sample: SAMPLE, ...request } : request, signal);

/** @param {Survey} found */
export const coverage = (found) =>
  found.whole
    ? `all ${counted(found.examined, "character")}`
    : `a sample of ${found.examined.toLocaleString("en")}`;
