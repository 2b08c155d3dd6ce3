// Who differs most between the original and the tuned world over a whole scene. The rules are
// those of `affect replay`, in docs/reference/design/recordings.md.
import { call } from "../common/api.js";
import { outputNames, outputText } from "./compare.js";
import { castOf, distance, keepingTuned, millis, play, tune } from "./steps.js";
import { AXES, moodText, signed, word } from "../common/words.js";

const SAMPLES = 20;
const THRESHOLD = 0.01;
const QUESTIONS = 1024;

/** @typedef {{size: number, who: string, toward: string, what: string, timeMs: number, values: string[]}} Difference */
/** @typedef {{step: Step, isNew: boolean, message: string}} Dispute Only one side refuses it. */

/** @param {State} state */
const moodOf = (state) =>
  `${moodText(state)} [${AXES.map((axis) => signed(state[axis])).join(" ")}]`;

/** @param {State} state */
const dominantOf = ({ dominant, intensity = 0 }) =>
  dominant ? `${word(dominant)} ${intensity.toFixed(2)}` : "none";

/** Outputs have scales of their own, so a large number counts by its share. @param {Output} a @param {Output} b */
function outputChange(a, b) {
  const [x, y] = [a.value?.number, b.value?.number];
  if (x === undefined || y === undefined) return Number(outputText(a) !== outputText(b));
  return Math.abs(x - y) / Math.max(1, Math.abs(x), Math.abs(y));
}

class Tally {
  /** Each as it was when largest. @type {Map<string, Difference>} */
  kept = new Map();
  timeMs = 0;

  /** @param {string[]} worlds The original and the tuned. @param {string[]} outputs */
  constructor(worlds, outputs) {
    this.worlds = worlds;
    this.outputs = outputs;
  }

  /** @param {string} who @param {string} toward @param {string} what @param {number} size @param {string[]} values */
  note(who, toward, what, size, values) {
    const key = JSON.stringify([who, toward, what]);
    if (size >= THRESHOLD && size > (this.kept.get(key)?.size ?? 0))
      this.kept.set(key, { size, who, toward, what, timeMs: this.timeMs, values });
  }

  /** @param {State[]} both @param {string} toward @param {State[]} [alone] Toward nobody, as noted already. */
  noteOutputs(both, toward, alone) {
    this.outputs.forEach((name, i) => {
      const of = (/** @type {State} */ state) => state.outputs?.[i] ?? { name };
      const [a, b] = both.map(of);
      if (!alone?.every((state, side) => !outputChange(of(state), of(both[side]))))
        this.note(both[0].name, toward, name, outputChange(a, b), [a, b].map(outputText));
    });
  }

  /** Gives the names that it has any regard for. @param {State[]} both */
  noteTwins(both) {
    const [a, b] = both;
    const [x = 0, y = 0] = [a.intensity, b.intensity];
    const change = a.dominant === b.dominant ? Math.abs(x - y) : Math.max(x, y);
    this.note(a.name, "", "mood", distance(a, b), both.map(moodOf));
    this.note(a.name, "", "dominant emotion", change, both.map(dominantOf));
    this.noteOutputs(both, "");
    const names = both.flatMap(({ opinions = [], feelings = [] }) => [
      ...opinions.map(({ of }) => of),
      ...feelings.flatMap(({ toward }) => toward ?? []),
    ]);
    return [...new Set(names)];
  }

  /** @param {{alone: State[], toward: string}[]} regards */
  async noteRegards(regards) {
    const questions = regards.map(({ alone, toward }) => ({ who: alone[0].name, toward }));
    const query = { questions, detail: "DETAIL_BRIEF", outputs: this.outputs };
    const replies = await Promise.all(this.worlds.map((world) => call(world, "query", query)));
    regards.forEach(({ alone, toward }, i) => {
      /** @type {State[]} */
      const both = replies.map(({ answers }) => answers[i].state);
      if (!both.every(Boolean)) return;
      const [x = 0, y = 0] = both.map(({ opinion }) => opinion);
      this.note(alone[0].name, toward, "opinion", Math.abs(x - y), [signed(x), signed(y)]);
      this.noteOutputs(both, toward, alone);
    });
  }

  async sample() {
    const { outputs } = this;
    const casts = await Promise.all(this.worlds.map((world) => castOf(world, { outputs })));
    const [before, after] = casts.map((cast) => new Map(cast.map((state) => [state.name, state])));
    this.timeMs = Number((await call(this.worlds[0], "query", {})).timeMs ?? 0);
    const regards = [];
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [a, b] = [before.get(name), after.get(name)];
      if (a && b)
        regards.push(...this.noteTwins([a, b]).map((toward) => ({ alone: [a, b], toward })));
      else this.note(name, "", "cast", 1, a ? ["there", "absent"] : ["absent", "there"]);
    }
    while (regards.length) await this.noteRegards(regards.splice(0, QUESTIONS));
  }
}

/**
 * Where to compare: before a wait, while what has just happened is fresh; at the end; and a minute
 * later. Each is a count of steps.
 * @param {Step[]} steps The last is that minute.
 */
function stopsIn(steps) {
  const waits = steps.slice(0, -1).map((step) => millis(step.wait));
  const every = waits.reduce((sum, ms) => sum + ms, 0) / SAMPLES;
  const stops = [];
  let [now, due] = [0, 0];
  for (const [i, ms] of waits.entries()) {
    if (ms && now >= due) {
      stops.push(i);
      due = now + every;
    }
    now += ms;
  }
  return [...stops, steps.length - 1, steps.length];
}

/**
 * Plays the scene in two forks of its own.
 * @param {import("./forks.js").Forks} forks @param {Scene} scene @param {Step[]} prelude
 * @param {AbortSignal} signal @param {(share: number) => void} onProgress
 */
export async function findDifferences(forks, { steps, tuning }, prelude, signal, onProgress) {
  signal.throwIfAborted();
  const scripts = [prelude, keepingTuned(prelude, tuning)].map((real) =>
    real.concat(steps, { wait: "1m" }),
  );
  const start = forks.nameOf("start");
  try {
    const worlds = [await forks.make("before", start), await forks.make("after", start)];
    await tune(worlds[1], tuning);
    const tally = new Tally(worlds, await outputNames(worlds[0]));
    /** @type {Dispute[]} */
    const disputes = [];
    const stops = stopsIn(scripts[0]);
    for (const [i, stop] of stops.entries()) {
      signal.throwIfAborted();
      onProgress(i / stops.length);
      const parts = scripts.map((script) => script.slice(stops[i - 1] ?? 0, stop));
      const [before, after] = [await play(worlds[0], parts[0]), await play(worlds[1], parts[1])];
      parts[0].forEach((step, k) => {
        const refusals = [before[k], after[k]].flatMap((each) =>
          each?.refused ? each.message : [],
        );
        if (refusals.length === 1)
          disputes.push({ step, isNew: Boolean(after[k]?.refused), message: refusals[0] });
      });
      await tally.sample();
    }
    return { disputes, differences: [...tally.kept.values()].sort((a, b) => b.size - a.size) };
  } finally {
    await forks.drop("before", "after");
  }
}
