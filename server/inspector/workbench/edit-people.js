// The traits, values and ties of the watched character, an archetype or a generated cast.
import { div, h, patch } from "../common/dom.js";
import { edited } from "./edits.js";
import { keysAt, valueAt } from "./keys.js";
import { adder, settingList } from "./settings.js";
import { field, options, small } from "../common/widgets.js";
import { TRAITS } from "../common/words.js";

/** @param {Tuner} tuner @returns {Editor} */
export function peopleEditor(tuner) {
  const { baseline } = tuner;
  const subject = h("select", { name: "subject", onchange: show });
  const [traits, values, ties] = [settingList(tuner), settingList(tuner), settingList(tuner)];
  const note = small();
  const other = h("input", { name: "tie_to", required: true });
  const kind = h("select", { name: "tie_kind" });
  let watched = "";

  /** @returns {KeyPath} */
  const entry = () => JSON.parse(subject.value);
  const body = div(
    "stack",
    [h("h3", {}, "Traits"), traits.node, h("h3", {}, "Values"), values.node],
    [h("h3", {}, "Ties"), ties.node],
    adder(tuner, "Add tie", [field("Name", other), field("Is their", kind)], (tuning) =>
      edited(baseline, tuning, [...entry(), "ties", other.value.trim()], kind.value),
    ),
  );

  function listSubjects() {
    const { who, tuning } = tuner.options;
    const isCast = (/** @type {string} */ name) =>
      valueAt(baseline.file, ["characters", name, "count"]);
    const isCharacter = baseline.states.get(who) ?? valueAt(tuning, ["characters", who]);
    const choices = [
      ...(isCharacter && !isCast(who) ? [["characters", who, who]] : []),
      ...baseline
        .keysAt(["archetypes"], tuning)
        .map((name) => ["archetypes", name, `the archetype ${name}`]),
      ...keysAt(baseline.file, ["characters"])
        .filter(isCast)
        .map((name) => ["characters", name, `${name}1 to ${name}${isCast(name)}`]),
    ].map(([section, name, label]) => [JSON.stringify([section, name]), label]);
    const chosen = subject.value;
    patch(subject, options(choices));
    subject.selectedIndex = Math.max(
      0,
      choices.findIndex(([value]) => value === chosen && who === watched),
    );
    watched = who;
  }

  function advice() {
    const [section, name] = entry();
    if (section === "archetypes" || !baseline.states.get(name))
      return "Each of its characters follows, except in a key that it has of its own.";
    if (baseline.spawned.has(name))
      return `${name} was spawned. Tuning makes it part of the definition.`;
    return baseline.varies(entry(), {})
      ? `${name} varies by the seed, so changing one trait writes out all five.`
      : "";
  }

  function show() {
    listSubjects();
    body.hidden = !subject.value;
    if (body.hidden) return patch(note, "Name a character to watch first.");
    const { tuning } = tuner.options;
    const own = entry();
    const written = (/** @type {string} */ key) =>
      baseline.lineage(own, tuning).flatMap((each) => baseline.keysAt([...each, key], tuning));
    const paths = (/** @type {string} */ key, /** @type {string[]} */ names) =>
      [...new Set(names)].map((name) => [...own, key, name]);
    const kinds = [
      ...new Set([...keysAt(baseline.tunables.ties, []), ...keysAt(tuning, ["model", "ties"])]),
    ];
    const weighed = [...(baseline.tunables.values ?? []), ...written("values")].sort();
    const tied = [...baseline.tiesOf(own).map(({ to }) => to), ...written("ties")];
    patch(note, advice());
    patch(kind, options(kinds.map((name) => [name])));
    traits.show(paths("personality", TRAITS).map((path) => ({ path, range: [-1, 1] })));
    values.show(paths("values", weighed).map((path) => ({ path, range: [0, 1] })));
    ties.show(paths("ties", tied).map((path) => ({ path, choices: [...kinds, "none"] })));
  }
  return { node: div("stack", field("Of", subject), note, body), show };
}
