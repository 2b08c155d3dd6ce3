// Steps: reading them from text, taking them from a world's history, and playing them in a fork.
import { call } from "../common/api.js";
import { hasCode } from "./forks.js";
import { randomId } from "./shelf.js";
import { exactTime, readDuration } from "../common/times.js";
import { AXES } from "../common/words.js";

const BATCH = 1000;
const AT_REST = 0.01;

const client = `inspector-${randomId()}${randomId()}`;
let tickets = 0;

/** 0 for anything but a duration. @param {unknown} text */
export const millis = (text) => readDuration(String(text)) || 0;

/** A wait that follows another is added to it. @param {Step[]} steps @param {number} ms */
export function addWait(steps, ms) {
  if (ms <= 0) return;
  const total = ms + (steps.at(-1)?.wait ? millis(steps.pop()?.wait) : 0);
  steps.push({ wait: exactTime(total).replaceAll(" ", "") });
}

/** The daemon reads them. @param {string} world @param {string} text One step or a list, as YAML. @returns {Promise<Step[]>} */
export async function readSteps(world, text) {
  const options = { body: text, headers: { "Content-Type": "application/yaml" } };
  const { steps } = await call(world, "steps?check=true", {}, options);
  if (/"toworld":/i.test(JSON.stringify(steps).replaceAll("_", "")))
    throw new Error("A sandbox cannot move or copy characters to another world.");
  return steps;
}

/** As for `affect replay`: nothing reaches another world, or the clock. @param {Step} step */
function rehearsable(step) {
  const [[keyword, value]] = Object.entries(step);
  if (keyword === "clock" || keyword === "copy") return [];
  if (keyword === "move") return [{ remove: value }];
  if (keyword !== "apply") return [step];
  const kept = (/** @type {[string, unknown]} */ [key]) =>
    !/^(world|clock|saved|expires)$/.test(key);
  return [{ apply: Object.fromEntries(Object.entries(Object(value)).filter(kept)) }];
}

/**
 * What a world applied between two moments, with the waits. Nothing if that is over `limit` steps.
 * @param {string} world @param {{at: string, timeMs: number}} since @param {number} untilMs
 * @param {number} limit
 */
export async function realSteps(world, since, untilMs, limit) {
  const path = `playback?steps=true&since=${since.at}&until=${untilMs}ms`;
  /** @type {Step[]} */
  const steps = [];
  let [now, inexact, cursor] = [since.timeMs, 0, "0"];
  const waitUntil = (/** @type {number} */ time) => {
    addWait(steps, time - now);
    now = Math.max(now, time);
  };
  do {
    const page = await call(world, path, { cursor });
    for (const batch of page.batches ?? []) {
      waitUntil(Number(batch.timeMs ?? 0));
      inexact += batch.shortfall ? 1 : 0;
      for (const step of batch.steps)
        if ("wait" in step) waitUntil(now + millis(step.wait));
        else steps.push(...rehearsable(step));
    }
    if (steps.length > limit) return undefined;
    cursor = page.cursor;
  } while (cursor);
  waitUntil(untilMs);
  return { steps, inexact };
}

/** @param {string} world @param {Step[]} steps @returns {Promise<Objections>} */
async function playBatch(world, steps) {
  // A browser may send a request again by itself, if the connection ends before the reply.
  const headers = { "Affect-Client": client, "Affect-Ticket": String(++tickets) };
  const reply = await call(world, "steps?allow_drop=true", steps, { headers });
  /** @type {Objections} */
  const objections = steps.map(() => undefined);
  for (const { event, message } of reply.notices ?? [])
    objections[event] = { refused: false, message };
  for (const { event, error } of reply.refusals ?? [])
    objections[event] = { refused: true, message: error.message };
  return objections;
}

/**
 * Gives any objection to each step. One that is refused does not stop the others.
 * @param {string} world @param {Step[]} steps @returns {Promise<Objections>}
 */
export async function play(world, steps) {
  if (!steps.length) return [];
  try {
    if (steps.length <= BATCH) return await playBatch(world, steps);
  } catch (error) {
    // A step that is malformed, or beyond the token's role, takes its whole batch with it.
    if (!hasCode(error, "INVALID", "DENIED")) throw error;
    const message = Object(error).message.replace(/^step 1: | \(at \[0\].*\)$/g, "");
    if (steps.length === 1) return [{ refused: true, message }];
  }
  const half = Math.ceil(steps.length / 2);
  return (await play(world, steps.slice(0, half))).concat(await play(world, steps.slice(half)));
}

/** Everyone's full state. @param {string} world @param {object} [options] More of the List. */
export async function castOf(world, options) {
  /** @type {State[]} */
  const cast = [];
  let cursor = "0";
  do {
    const page = await call(world, "list", { detail: "DETAIL_FULL", cursor, ...options });
    cast.push(...(page.characters ?? []));
    cursor = page.cursor;
  } while (cursor);
  return cast;
}

/** @param {Pad} [a] @param {Pad} [b] */
export const distance = (a, b) =>
  Math.hypot(...AXES.map((axis) => (a?.[axis] ?? 0) - (b?.[axis] ?? 0)));

/** Those whose default mood the tuning may change. @param {string} world @param {WorldFile} tuning */
async function touchedBy(world, { characters, ...rest }) {
  const wide = /"(personality|vary|extends|default_?mood|seed|include)"/i;
  if (wide.test(JSON.stringify(rest))) return castOf(world);
  const questions = Object.keys(Object(characters)).map((who) => ({ who }));
  if (!questions.length) return [];
  /** @type {{answers: Answer[]}} */
  const { answers } = await call(world, "query", { questions, detail: "DETAIL_FULL" });
  const states = answers.flatMap(({ state }) => state ?? []);
  return states.length === questions.length ? states : castOf(world); // An entry may have a `count`.
}

/**
 * Merges the tuning in. A mood outlasts that, so those who were at rest are then put at rest in
 * their new personality. Gives the steps that did all this, or throws if the tuning is refused.
 * @param {string} world @param {WorldFile} tuning @returns {Promise<Step[]>}
 */
export async function tune(world, tuning) {
  if (!Object.keys(tuning).length) return [];
  const before = new Map((await touchedBy(world, tuning)).map((state) => [state.name, state]));
  const [objection] = await play(world, [{ apply: tuning }]);
  if (objection?.refused) throw new Mistuned(`The tuning is refused: ${objection.message}`);
  const resting = (await touchedBy(world, tuning)).filter(({ name, dead, defaultMood }) => {
    const was = before.get(name);
    return (
      was &&
      !dead &&
      distance(was, was.defaultMood) < AT_REST &&
      distance(was.defaultMood, defaultMood) > 0
    );
  });
  // A `reset` would also end what they feel.
  const isBlank = (/** @type {State} */ { feelings, prospects, condition = "CONDITION_WELL" }) =>
    !feelings && !prospects && condition === "CONDITION_WELL";
  const blank = resting.filter(isBlank).map(({ name }) => name);
  /** @type {Step[]} */
  const steps = resting
    .filter((state) => !isBlank(state))
    .map(({ name, defaultMood }) => ({
      mood: AXES.map((axis) => defaultMood?.[axis] ?? 0),
      to: name,
    }));
  while (blank.length) steps.push({ reset: blank.splice(0, BATCH) });
  await play(world, steps);
  return [{ apply: tuning }, ...steps];
}

export class Mistuned extends Error {}

/** An apply of that time would undo the tuning. @param {Step[]} real @param {WorldFile} tuning */
export const keepingTuned = (real, tuning) =>
  real.map((step) =>
    "apply" in step && Object.keys(tuning).length ? { steps: [step, { apply: tuning }] } : step,
  );
