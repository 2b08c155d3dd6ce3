// One character at the end of a scene, as it was authored and as it is tuned.
import { div, h, span } from "./dom.js";
import { meter, reasonList, seemsChip, signedMeter, table } from "./widgets.js";
import { AXES, moodText, seems, signed, toneOf, valueText, word } from "./words.js";

/** @typedef {Awaited<ReturnType<import("./scene.js").Scene["look"]>>} Look */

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
    ...(tuned.stance.outputs ?? []).map(({ name, value }, i) =>
      value?.number === undefined
        ? words(name, ({ stance }) => valueText(stance.outputs?.[i].value))
        : numbers(
            name,
            ({ stance }) => stance.outputs?.[i].value?.number,
            (number) => span("number", number.toFixed(2)),
          ),
    ),
  ];
  const { opinion, feelings } = tuned.why;
  return [
    div("", table(["", "Original", "Tuned", "Change"], rows)),
    opinion && [h("h3", {}, "Why that opinion, as tuned"), reasonList(opinion, signedMeter)],
    feelings && [h("h3", {}, "Why those feelings, as tuned"), reasonList(feelings, meter)],
  ];
}
