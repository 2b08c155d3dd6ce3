// The fork that a scene starts from: making it, and making the very same again.
import { ask, call, callNow } from "../common/api.js";
import { hasCode } from "./forks.js";
import { keepBaggage, keptBaggage, randomId } from "./shelf.js";
import { realSteps } from "./steps.js";
import { timeOf } from "../common/times.js";
import { counted } from "../common/words.js";

const SAVE_BYTES_MAX = 3e6; // In base64, it has to fit in one request.
const SAVED_CHARACTERS_MAX = 100000;
const REAL_STEPS_MAX = 50000;

/** @typedef {import("./forks.js").Forks} Forks */
/**
 * With no moment, it is the present. With `spanMs`, it is that long before.
 * @typedef {{atMs?: number, spanMs?: number, afresh?: boolean}} Origin
 */

/** @param {string} world @returns {Promise<string>} */
const digestOf = async (world) => (await call(world, "digest", {})).digest;

/** @param {string} world @param {WorldInfo} info @returns {Promise<string | undefined>} */
async function smallSave(world, { characters = 0 }) {
  if (characters > SAVED_CHARACTERS_MAX) return undefined;
  const { data, handle } = await call(world, "save", { pieceBytes: SAVE_BYTES_MAX });
  return handle ? undefined : data;
}

/** @param {string} world @param {Start} start @param {number} untilMs */
async function spanFrom(world, start, untilMs) {
  const span = await realSteps(world, start, untilMs, REAL_STEPS_MAX);
  if (span) return span;
  throw new Error(
    `That span has over ${counted(REAL_STEPS_MAX, "step")}. Choose a shorter one, or use affect replay --since.`,
  );
}

/** @param {Forks} forks @param {WorldInfo} info @param {Origin} origin */
export async function makeStart(forks, info, { atMs, spanMs, afresh }) {
  let at = atMs === undefined ? undefined : `${atMs}ms`;
  const untilMs = atMs ?? timeOf(await callNow(forks.world, "query", {}));
  if (spanMs) {
    const beforeMs = untilMs - spanMs - 1; // The events of the span's first instant are played too.
    at = beforeMs < Number(info.historySinceMs ?? 0) ? "beginning" : `${beforeMs}ms`;
  }
  const world = await forks.make("start", forks.world, { at, afresh });
  const [timeMs, digest] = [(await ask(world, [])).now, await digestOf(world)];
  /** @type {Start} */
  const start = {
    id: randomId(),
    at: at ?? `${afresh ? untilMs : timeMs}ms`,
    timeMs,
    digest,
    afresh,
  };
  const span = spanMs ? await spanFrom(forks.world, start, untilMs) : undefined;
  if (span) start.real = { untilMs, inexact: span.inexact };
  await keepBaggage(start, { save: await smallSave(world, info), real: span?.steps });
  return start;
}

/** False if the daemon has no way to do that. @param {Forks} forks @param {Parameters<Forks["make"]>[2]} how */
const couldMake = (forks, how) =>
  forks.make("start", forks.world, how).then(Boolean, (error) => {
    if (hasCode(error, "NOT_FOUND", "INVALID")) return false;
    throw error;
  });

/**
 * False if that state is lost. The history may give another for the same time: after a rewind, or
 * once more has happened at that instant of a manual clock.
 * @param {Forks} forks @param {WorldInfo} info @param {Start} start
 */
export async function remakeStart(forks, info, start) {
  const isRight = async () => (await digestOf(forks.nameOf("start"))) === start.digest;
  if (forks.has("start") && (await isRight())) return true;
  const { at, afresh } = start;
  if (info.historySinceMs && (await couldMake(forks, { at, afresh })) && (await isRight()))
    return true;
  const { save } = await keptBaggage(start);
  return Boolean(save) && couldMake(forks, { save });
}

/** The real steps that come before the scene's own. @param {string} world @param {Start} start */
export const preludeOf = async (world, start) =>
  start.real
    ? ((await keptBaggage(start)).real ?? (await spanFrom(world, start, start.real.untilMs)).steps)
    : [];
