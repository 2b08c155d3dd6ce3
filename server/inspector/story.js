// A scene as a story file. A story starts from the definition alone, without the feelings and
// memories that a fork has, so its expectations are measured by playing the scene again that way.
import { ask, sendSteps, worldFile } from "./api.js";
import { AXES, quoted, word } from "./words.js";

const TOLERANCE = 0.01;

/** JSON is YAML, so this only leaves out needless quotes. @param {unknown} value @returns {string} */
export function yaml(value) {
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  if (value && typeof value === "object")
    return `{${Object.entries(value)
      .map(([key, part]) => `${yaml(key)}: ${yaml(part)}`)
      .join(", ")}}`;
  const bare =
    typeof value === "string" &&
    /^(?!(true|false|null|yes|no|on|off)$)([a-z]\w*|\d+[smhdy])$/i.test(value);
  return bare ? value : JSON.stringify(value);
}

/** @param {string} world @param {string} who @param {string} toward */
async function expectations(world, who, toward) {
  const {
    answers: [{ state }],
  } = await ask(world, [{ who }]);
  const self = quoted(who);
  const probes = [
    ...(state?.levels ?? []).map(({ emotion }) => `${word(emotion)}(${self})`),
    `demeanour(${self})`,
    `mood(${self})`,
    ...AXES.map((name) => `${name}(${self})`),
    ...(toward ? ["opinion", "temper"].map((probe) => `${probe}(${self}, ${quoted(toward)})`) : []),
  ];
  const { answers } = await ask(
    world,
    probes.map((expression) => ({ expression })),
  );
  return answers.map(({ value: { word: name, number = 0 } = {} }, i) =>
    name
      ? `${probes[i]} is ${name}`
      : `abs(${probes[i]} ${number < 0 ? "+" : "-"} ${Math.abs(number).toFixed(3)}) < ${TOLERANCE}`,
  );
}

/** @param {import("./scene.js").Scene} scene @param {string} title @param {string} who @param {string} toward */
export async function storyFile(scene, title, who, toward) {
  const steps = scene.isTuned
    ? [
        { apply: scene.tuning },
        { reset: Object.keys(scene.tuning.characters ?? {}) },
        ...scene.steps,
      ]
    : scene.steps;
  const rehearsal = await scene.copy("story", scene.nameOf("start"), false);
  try {
    const definition = (await worldFile(rehearsal))
      .trimEnd()
      .split("\n")
      .filter((text) => !/^(world|clock|saved|expires):/.test(text));
    await sendSteps(rehearsal, steps);
    const expected = await expectations(rehearsal, who, toward);
    return [
      `story: ${yaml(title)}`,
      "steps:",
      ...steps.map((step) => `  - ${yaml(step)}`),
      "  - expect:",
      ...expected.map((text) => `      - ${/^[\w (),.<+-]+$/.test(text) ? text : yaml(text)}`),
      "world:",
      ...definition.map((text) => text && `  ${text}`),
      "",
    ].join("\n");
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new Error(
      `A story starts from the world's definition, and from there this scene fails: ${cause}`,
      { cause: error },
    );
  } finally {
    await scene.drop("story");
  }
}
