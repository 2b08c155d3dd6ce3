// One character at the end of a scene, as it was authored and as it is tuned.
import { ask, call } from "../common/api.js";
import { div, h, span } from "../common/dom.js";
import { meter, reasonList, seemsChip, signedMeter, table } from "../common/widgets.js";
import { AXES, moodText, seems, signed, toneOf, valueText, word } from "../common/words.js";

const OUTPUTS_MAX = 64;

/** @typedef {Awaited<ReturnType<typeof look>>} Look */

/** @param {string} world */
export const outputNames = async (world) =>
  Object.keys((await call(world, "export_world", {})).outputs ?? {}).slice(0, OUTPUTS_MAX);

/** @param {Output} [output] */
export const outputText = (output) =>
  output?.error
    ? `fails: ${output.error.message}`
    : output?.value
      ? valueText(output.value)
      : "not defined";

/** @param {string} world @param {string} who @param {string} toward */
export async function look(world, who, toward) {
  const questions = [{ who }, { why: who, toward }, { who, toward }];
  const outputs = await outputNames(world);
  const { answers } = await ask(world, questions, { detail: "DETAIL_FULL", outputs });
  const failed = answers.find(({ error }) => error);
  if (failed) throw new Error(failed.error?.message);
  const stance = /** @type {State} */ (answers[2].state);
  return {
    state: /** @type {State} */ (answers[0].state),
    why: /** @type {Why} */ (answers[1].why),
    stance,
    /** @type {Map<string, Output>} */
    outputs: new Map(stance.outputs?.map((output) => [output.name, output])),
  };
}

/** @param {Look} original @param {Look} tuned @param {string} toward */
export function comparison(original, tuned, toward) {
  const both = [original, tuned];

  /** @param {string} label @param {(look: Look) => number | undefined} read @param {(value: number) => Child} show */
  function numbers(label, read, show) {
    const [before, after] = both.map((look) => read(look) ?? 0);
    const change = signed(after - before);
    return [
      label,
      show(before),
      show(after),
      change === "0.00" ? span("dim", "same") : h("b", { class: "number" }, change),
    ];
  }

  /** @param {string} label @param {(look: Look) => string} read @param {(look: Look) => Child} [show] */
  const words = (label, read, show = read) => [
    label,
    ...both.map(show),
    read(original) === read(tuned) ? span("dim", "same") : h("b", {}, "differs"),
  ];

  /** @param {string} name */
  function output(name) {
    const of = (/** @type {Look} */ { outputs }) => outputs.get(name);
    if (both.every((each) => of(each)?.value?.number !== undefined))
      return numbers(
        name,
        (each) => of(each)?.value?.number,
        (number) => span("number", number.toFixed(2)),
      );
    const text = (/** @type {Look} */ each) => outputText(of(each));
    return words(name, text, (each) => span(of(each)?.error ? "bad" : "", text(each)));
  }

  const emotions = new Set(
    both.flatMap(({ state }) => (state.levels ?? []).map(({ emotion }) => emotion)),
  );
  const rows = [
    ...[...emotions].map((emotion) =>
      numbers(
        word(emotion),
        ({ state }) => state.levels?.find((level) => level.emotion === emotion)?.intensity,
        (value) => meter(value, toneOf(word(emotion))),
      ),
    ),
    words(
      "seems",
      ({ state }) => seems(state),
      ({ state }) => seemsChip(state),
    ),
    words("mood", ({ state }) => moodText(state)),
    ...AXES.map((name) =>
      numbers(
        name,
        ({ state }) => state[name],
        (value) => signedMeter(value, "plain"),
      ),
    ),
    ...(toward
      ? [
          numbers(`opinion of ${toward}`, ({ stance }) => stance.opinion, signedMeter),
          words(`temper toward ${toward}`, ({ stance }) => word(stance.anger?.temper) || "calm"),
        ]
      : []),
    ...[...new Set(both.flatMap(({ outputs }) => [...outputs.keys()]))].map(output),
  ];
  const { opinion, feelings } = tuned.why;
  return [
    div("across", table(["", "Original", "Tuned", "Change"], rows)),
    opinion && [h("h3", {}, "Why that opinion, as tuned"), reasonList(opinion, signedMeter)],
    feelings && [h("h3", {}, "Why those feelings, as tuned"), reasonList(feelings, meter)],
  ];
}
