// Personality sliders, and the entry of a world file that gives a character what they show.
import { hasRole } from "./api.js";
import { h, patch, replace } from "./dom.js";
import { small } from "./widgets.js";
import { TRAITS, signed } from "./words.js";

const STEP = 0.01;

/** The entry with a `count` that makes this name. @param {Definition} definition @param {string} name */
const countedEntry = ({ characters = {} }, name) =>
  Object.entries(characters).find(
    ([stem, { count }]) => count && name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length)),
  );

/** @param {Definition} definition @param {string} name */
const isSpawned = (definition, name) =>
  !definition.characters?.[name] && !countedEntry(definition, name);

/** @param {Definition} definition @param {Profile} [profile] @returns {boolean} */
const varies = (definition, profile) =>
  Boolean(
    profile &&
    (profile.vary ??
      varies(definition, definition.archetypes?.[profile.archetype ?? profile.extends ?? ""])),
  );

/**
 * `vary` would be added to the traits given, so it is switched off and all five are written out.
 * An entry replaces what a character was spawned with, so its archetype and groups are too.
 * @param {Definition} definition @param {State} state @param {Record<string, number>} moved
 */
function entryFor(definition, { name, archetype, groups, personality = {} }, moved) {
  const present = Object.fromEntries(
    TRAITS.map((trait) => [trait, Number((personality[trait] ?? 0).toFixed(3))]),
  );
  const pinned = { vary: 0, personality: { ...present, ...moved } };
  if (isSpawned(definition, name))
    return { ...(archetype && { archetype }), ...(groups && { groups }), ...pinned };
  const entries = [definition.characters?.[name], countedEntry(definition, name)?.[1]];
  return entries.some((entry) => varies(definition, entry)) ? pinned : { personality: moved };
}

/** @param {Page} page @param {Definition} definition @param {(name: string, entry?: object) => void} retune */
export function sliders(page, definition, retune) {
  const note = small();
  /** @type {State | undefined} */
  let original;
  const rows = TRAITS.map((name) => ({
    name,
    input: h("input", {
      type: "range",
      name,
      min: -1,
      max: 1,
      step: STEP,
      disabled: true,
      oninput: label,
      onchange: send,
    }),
    output: h("output", { class: "number" }),
  }));
  const before = (/** @type {string} */ name) => original?.personality?.[name] ?? 0;
  const moved = () =>
    rows.filter(({ name, input }) => Math.abs(input.valueAsNumber - before(name)) > 0.51 * STEP);

  function label() {
    for (const row of rows) {
      const [was, now] = [signed(before(row.name)), signed(row.input.valueAsNumber)];
      replace(row.output, moved().includes(row) ? [small(`${was} → `), h("b", {}, now)] : was);
    }
  }

  function send() {
    const traits = Object.fromEntries(
      moved().map(({ name, input }) => [name, input.valueAsNumber]),
    );
    if (original)
      retune(original.name, moved().length ? entryFor(definition, original, traits) : undefined);
  }

  function advice() {
    if (!hasRole(page.welcome, "ROLE_DESIGNER")) return "Tuning needs the designer role.";
    if (!original) return "Name a character to watch first.";
    return isSpawned(definition, original.name)
      ? `${original.name} was spawned. Tuning keeps its archetype, groups and traits, but no other key of its spawn.`
      : "Each change plays the scene again from its start.";
  }

  return {
    node: [
      rows.map(({ name, input, output }) => h("label", { class: "slider" }, name, input, output)),
      note,
    ],
    /** With no states, nobody is watched. @param {State} [authored] @param {State} [tuned] */
    show(authored, tuned) {
      original = authored;
      for (const { name, input } of rows) {
        input.disabled = !original || !hasRole(page.welcome, "ROLE_DESIGNER");
        if (!input.matches(":active")) input.valueAsNumber = tuned?.personality?.[name] ?? 0;
      }
      label();
      patch(note, advice());
    },
  };
}
