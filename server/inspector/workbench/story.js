// A scene as a story file, which expects what the tuned column shows. A story starts from the
// definition alone, so it is rehearsed that way first, and given the real steps that it leans on.
import { call, hasRole, worldFile } from "../common/api.js";
import { look } from "./compare.js";
import { hasCode } from "./forks.js";
import { addWait, keepingTuned, millis, play, realSteps, tune } from "./steps.js";
import { AXES, quoted, valueText, word } from "../common/words.js";

const TOLERANCE = 0.01;
const SEARCHED_STEPS_MAX = 50000;
const LEAD_STEPS_MAX = 2000;

/** @typedef {import("./stage.js").Stage} Stage */
/** @typedef {{probe: string, value: Value, test: string}} Expectation */

/** JSON is YAML, so this only leaves out needless quotes. @param {unknown} value @returns {string} */
export function yaml(value) {
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  if (value && typeof value === "object")
    return `{${Object.entries(value)
      .map(([key, part]) => `${yaml(key)}: ${yaml(part)}`)
      .join(", ")}}`;
  const bare =
    typeof value === "string" &&
    /^(?!(true|false|null|yes|no|on|off)$)([a-z][\w.]*|(\d+(ms|[smhdy]))+)$/i.test(value);
  return bare ? value : JSON.stringify(value);
}

/** @param {string} world @param {string[]} expressions @returns {Promise<Answer[]>} */
const evaluate = async (world, expressions) =>
  (await call(world, "query", { questions: expressions.map((expression) => ({ expression })) }))
    .answers;

/** @param {string} probe @param {Value} value */
function testOf(probe, { word: name, truth, number }) {
  if (number === undefined) return `${probe} is ${name === undefined ? truth : quoted(name)}`;
  const size = Math.abs(number);
  const tolerance = Number((TOLERANCE * Math.max(1, size)).toPrecision(1));
  return `abs(${probe} ${number < 0 ? "+" : "-"} ${size.toFixed(3)}) < ${tolerance}`;
}

/** Those of whom its opinion has moved. @param {State | undefined} before @param {State} after */
function swayedBy(before, after) {
  const held = new Map(before?.opinions?.map(({ of, opinion }) => [of, opinion]));
  return (after.opinions ?? [])
    .filter(({ of, opinion = 0 }) => Math.abs(opinion - (held.get(of) ?? 0)) > TOLERANCE)
    .map(({ of }) => of);
}

/** @param {Stage} stage @param {string} who @param {string} toward @returns {Promise<Expectation[]>} */
async function expectations({ forks }, who, toward) {
  const { state, outputs } = await look(forks.nameOf("tuned"), who, toward);
  const query = { questions: [{ who }], detail: "DETAIL_FULL" };
  const [{ state: before }] = (await call(forks.nameOf("start"), "query", query)).answers;
  const self = quoted(who);
  const pair = toward ? `${self}, ${quoted(toward)}` : self;
  // In capitals, these mean the built-in probe even where an output has taken its name.
  const builtIn = (/** @type {string} */ name) => (outputs.has(name) ? name.toUpperCase() : name);
  const emotions = (state.levels ?? []).map(({ emotion }) => word(emotion));
  const others = new Set([toward, ...swayedBy(before, state)].filter(Boolean));
  const probes = [
    ...[...emotions, "dominant", "demeanour", "mood", ...AXES].map(
      (name) => `${builtIn(name)}(${self})`,
    ),
    ...[...others].map((of) => `opinion(${self}, ${quoted(of)})`),
    ...(toward ? [`temper(${pair})`] : []),
    ...[...outputs.keys()].map((name) => `${name}(${pair})`),
  ];
  const answers = await evaluate(forks.nameOf("tuned"), probes);
  const expected = answers.map(({ value, error }, i) => {
    if (!value)
      throw new Error(`A story cannot expect ${probes[i]}, which fails: ${error?.message}`);
    return { probe: probes[i], value, test: testOf(probes[i], value) };
  });
  // News that stirs nothing has still been heard.
  const gained = (Object(state).memories ?? 0) - (before?.memories ?? 0);
  const probe = `memories(${self})`;
  if (gained > 0)
    expected.push({ probe, value: { number: gained }, test: `${probe} >= ${gained}` });
  return expected;
}

/** @param {string} world @param {Expectation[]} expected */
async function unmet(world, expected) {
  const answers = await evaluate(
    world,
    expected.map(({ test }) => test),
  );
  return expected.filter((_, i) => !answers[i].value?.truth);
}

/** @param {unknown} value @returns {string[]} */
function textsIn(value) {
  if (typeof value === "string") return [value];
  return Object.values(Object(value)).flatMap(textsIn);
}

/** Only the waits, and the steps that share a name with these. @param {Step[]} steps @param {unknown} these */
function concerning(steps, these) {
  const names = new Set(textsIn(these));
  /** @type {Step[]} */
  const kept = [];
  for (const step of steps)
    if ("wait" in step) addWait(kept, millis(step.wait));
    else if (textsIn(step).some((text) => names.has(text))) kept.push(step);
  return kept;
}

/** As much as can be had of what happened before that time. @param {Page} page @param {number} timeMs */
async function stepsBefore({ world, welcome }, timeMs) {
  if (!world.historySinceMs || !hasRole(welcome, "ROLE_DESIGNER")) return [];
  const beginning = { at: "beginning", timeMs: 0 };
  const past = await realSteps(world.name, beginning, timeMs, SEARCHED_STEPS_MAX).catch((error) =>
    hasCode(error, "NOT_FOUND", "INVALID") ? undefined : Promise.reject(error),
  );
  return past?.steps.filter((step) => !("apply" in step)) ?? []; // The story's world has those.
}

/**
 * What might lead up to the scene, the likeliest to be short first.
 * @param {Page} page @param {Scene} scene @param {string[]} names
 * @returns {AsyncGenerator<Step[]>}
 */
async function* leads(page, { start, steps }, names) {
  yield [];
  if (start.afresh) return;
  // Moods move, and gossip takes its turns, at set times.
  if (start.timeMs) yield [{ wait: `${start.timeMs}ms` }];
  const real = start.at === "beginning" ? [] : await stepsBefore(page, start.timeMs);
  for (const lead of [concerning(real, [names, steps]), real])
    if (lead.length && lead.length <= LEAD_STEPS_MAX) yield lead;
}

/** A story fails at a refusal or a notice that it does not expect. @param {string} world @param {Step[]} real */
async function playReal(world, real) {
  const objections = await play(world, real);
  return real.flatMap((step, i) =>
    objections[i]?.refused ? [] : [objections[i] ? { noticed: step } : step],
  );
}

/**
 * Gives the story's steps, or else what goes otherwise than in the sandbox.
 * @param {string} world @param {Step[]} lead @param {Step[]} prelude @param {Scene} scene
 * @param {Expectation[]} expected @returns {Promise<Step[] | string>}
 */
async function rehearse(world, lead, prelude, scene, expected) {
  const led = await playReal(world, lead);
  const tuned = await tune(world, scene.tuning);
  const isIdle = !(await unmet(world, expected)).length;
  const real = await playReal(world, keepingTuned(prelude, scene.tuning));
  const objections = await play(world, scene.steps);
  const at = objections.findIndex(Boolean);
  if (at >= 0) return `step ${at + 1} fails: ${objections[at]?.message}`;
  const [miss] = await unmet(world, expected);
  if (miss) {
    const [{ value, error }] = await evaluate(world, [miss.probe]);
    return (
      error?.message ?? `${miss.probe} is ${valueText(value)} in place of ${valueText(miss.value)}`
    );
  }
  if (isIdle)
    throw new Error(
      "The scene changes nothing for the watched character, so its story would pass without the steps. Watch someone whom it moves, or end the scene sooner.",
    );
  const notes = ["What had really happened before the scene.", "The scene."].map((note) => ({
    note,
  }));
  const opening = led.some((step) => !("wait" in step)) ? [notes[0], ...led, notes[1]] : led;
  return [...opening, ...tuned, ...real, ...scene.steps];
}

/** @param {string} title @param {Step[]} steps @param {Expectation[]} expected @param {string} file */
const storyText = (title, steps, expected, file) =>
  [
    `story: ${yaml(title)}`,
    "steps:",
    ...steps.map((step) => `  - ${yaml(step)}`),
    "  - expect:",
    ...expected.map(({ test }) => `      - ${/^[\w (),.<>=+-]+$/.test(test) ? test : yaml(test)}`),
    "world:",
    ...file
      .trimEnd()
      .split("\n")
      .filter((text) => !/^(world|clock|saved|expires):/.test(text))
      .map((text) => text && `  ${text}`),
    "",
  ].join("\n");

/**
 * @param {Page} page @param {Stage} stage
 * @param {import("./stage.js").Played} scene As the tuned fork has just played it.
 * @param {string} title @param {string[]} names The watched character, and the other name.
 */
export async function storyFile(page, stage, scene, title, [who, toward]) {
  const { forks, prelude } = stage;
  const flawed = scene.objections.findIndex(Boolean);
  if (scene.failure) throw scene.failure;
  if (!scene.steps.length && !prelude.length)
    throw new Error("The scene is empty. Add a step first.");
  if (!who) throw new Error("Name a character to watch. The story expects how it ends up.");
  if (flawed >= 0)
    throw new Error(
      `A story would fail at step ${flawed + 1}: ${scene.objections[flawed]?.message}`,
    );
  const expected = await expectations(stage, who, toward);
  let mismatch = "";
  try {
    for await (const lead of leads(page, scene, [who, toward])) {
      const world = await forks.make("story", forks.nameOf("start"), { afresh: true });
      const file = await worldFile(world);
      const outcome = await rehearse(world, lead, prelude, scene, expected);
      if (typeof outcome !== "string") return storyText(title, outcome, expected, file);
      mismatch ||= outcome;
    }
  } finally {
    await forks.drop("story");
  }
  throw new Error(
    `This scene cannot be saved as a story. It leans on what happened before it, and those real steps cannot be included. A story starts with a fresh cast, and from there ${mismatch}. Start the scene from a fresh cast, and add the steps that it needs.`,
  );
}
