// The form that makes a step of a scene, or edits one.
import { Unreachable, ask } from "../common/api.js";
import { div, h, replace } from "../common/dom.js";
import { readSteps } from "./steps.js";
import { yaml } from "./story.js";
import { button, failIn, field, form, options, small, submit } from "../common/widgets.js";
import { signed } from "../common/words.js";

const TAGS = `GoodEvent BadEvent GoodEventForGoodOther BadEventForGoodOther GoodEventForBadOther
  BadEventForBadOther GoodLikelyFutureEvent GoodUnlikelyFutureEvent BadLikelyFutureEvent
  BadUnlikelyFutureEvent GoodActSelf BadActSelf GoodActOther BadActOther NiceThing NastyThing
  EventConfirmed EventDisconfirmed`.split(/\s+/);
const FLAGS = ["accident", "hidden", "alleged"];
const SCALARS = ["intensity", "opinion", "value"];
const ACTS_SHOWN = 6;
const ANY = "Any step, as YAML";

/**
 * The keys of each kind of step, with their labels. A label that ends in ? may be left empty, and
 * one with * takes a list. `<` starts with the watched character, and `>` with the other name.
 * `value` is that of a map with one entry, under the keyword.
 * @type {Record<string, Record<string, string>>}
 */
const KINDS = {
  "A deed": {
    act: "Act",
    by: ">By*",
    to: "<To*?",
    seen_by: "Seen by*?",
    intensity: "Intensity?",
    id: "Id, to tell it by?",
    accident: "An accident",
    hidden: "Unseen actor",
    alleged: "A false rumour",
  },
  "A wait": { wait: "How long, such as 90s" },
  "Tell of a deed": { tell: "The deed's id", by: "Teller", to: "<Listeners*" },
  Gossip: { talk: "Teller", to: "<Listeners*" },
  "A meeting": { meet: ">Who comes", to: "<Noticed by*" },
  "A pardon": { pardon: ">Who", for: "For the act?", among: "Among*?" },
  "Retract a deed": { retract: "The deed's id" },
  "Reveal who did it": { reveal: "The deed's id", to: "To*?" },
  "Set a fact": { set: "Fact", value: "Value", seen_by: "Seen by*?", by: "By?" },
  "Set an opinion": { opinion: "Opinion, -1 to 1", who: "<Whose*", of: ">Of" },
  "Set a feeling": { feel: "Emotion", value: "Intensity", to: "<Who*", by: ">Toward?" },
  "An appraisal": { tag: "Tag", to: "<To*", by: ">By?", cause: "Cause?", intensity: "Intensity?" },
  "Make a tie": { tie: "Kind, such as spouse", who: "<Whose", to: ">Who that is" },
  "End a tie": { untie: "Kind, such as spouse", who: "<Who ends it", to: ">With" },
  "A death": { die: "Who", seen_by: "<Seen by*?", by: "Blamed on?" },
  "A revival": { revive: "Who", seen_by: "<Seen by*?", by: "Thanks to?" },
  "Join a group": { join: "Group", who: "<Who" },
  "Leave a group": { leave: "Group", who: "<Who" },
  "Spawn someone": { spawn: "Name", archetype: "Archetype?" },
  [ANY]: { yaml: "A step or a list of them, as in the docs" },
};

/** @typedef {Record<string, string>} Texts By key. A flag that is set has "true". */

/** @param {string} key @param {string} label @param {string} value */
function control(key, label, value) {
  const common = { name: key, required: !label.endsWith("?"), spellcheck: "false" };
  if (FLAGS.includes(key)) return h("input", { name: key, type: "checkbox", checked: !!value });
  if (key === "yaml") {
    const placeholder = "{act: insult, by: p1, to: ann, times: 3, every: 1m}";
    return h("textarea", { ...common, class: "code", rows: 4, placeholder }, value);
  }
  if (key === "tag") {
    const choices = TAGS.map((tag) => h("option", { selected: tag === value }, tag));
    return h("select", common, choices);
  }
  const hints = { act: "name or search", intensity: "0 to 1" };
  const placeholder = label.includes("*") ? "names or groups" : Object(hints)[key];
  return h("input", { ...common, value, placeholder });
}

/** @param {string} kind @param {Texts} texts @param {string[]} names Each is whole, despite any comma. */
function stepOf(kind, texts, names) {
  /** @param {string} key @param {string} text */
  function parse(key, text) {
    if ([...FLAGS, ...SCALARS].includes(key) && /^(true|false)$/.test(text)) return text === "true";
    if (SCALARS.includes(key) && Number.isFinite(Number(text))) return Number(text);
    const isList = KINDS[kind][key].includes("*") && text.includes(",") && !names.includes(text);
    return isList ? text.split(/\s*,\s*/).filter(Boolean) : text;
  }
  const given = Object.entries(texts).filter(([, text]) => text);
  const { value, ...step } = Object.fromEntries(
    given.map(([key, text]) => [key, parse(key, text)]),
  );
  const [keyword] = Object.keys(KINDS[kind]);
  return value === undefined ? step : { ...step, [keyword]: { [texts[keyword]]: value } };
}

/** The form that gives just this step, or else the one for any. @param {Step} step @returns {[string, Texts]} */
function formFor(step) {
  for (const [kind, labels] of Object.entries(KINDS)) {
    const [keyword] = Object.keys(labels);
    if (!(keyword in step) || (keyword === "tag" && !TAGS.includes(String(step.tag)))) continue;
    const [name, value] = Object.entries(Object(step[keyword]))[0] ?? [];
    const flat = "value" in labels ? { ...step, [keyword]: name, value } : step;
    const texts = Object.fromEntries(
      Object.keys(labels).map((key) => [key, [flat[key] ?? []].flat().join(", ")]),
    );
    const again = stepOf(kind, texts, []);
    if (Object.keys(step).every((key) => yaml(step[key]) === yaml(again[key] ?? null)))
      return [kind, texts];
  }
  return [ANY, { yaml: yaml(step) }];
}

/** The acts that go with what is typed. @param {HTMLInputElement} input @param {() => string} world */
function actFinder(input, world) {
  const found = div("found-acts");
  const pick = (/** @type {string} */ name) => {
    input.value = name;
    input.focus();
    replace(found);
  };
  input.addEventListener("input", async () => {
    const search = input.value.trim();
    const reply = search && (await ask(world(), [{ acts: { search } }]).catch(() => undefined));
    if (search !== input.value.trim()) return;
    /** @type {{name: string, act?: {effect?: number}}[]} */
    const acts = (reply && reply.answers[0].acts?.acts) || [];
    const choices = acts.slice(0, ACTS_SHOWN).map(({ name, act }) => {
      const effect = small(` ${signed(act?.effect)}`);
      const attributes = { type: "button", title: "With its effect on the target" };
      return h("button", { ...attributes, onclick: () => pick(name) }, name, effect);
    });
    replace(found, choices, reply && !acts.length && small("No act goes with that."));
  });
  return found;
}

/**
 * @param {object} options
 * @param {() => string} options.world The fork that has the acts.
 * @param {() => string[]} options.names The watched character, and the other name.
 * @param {(steps: Step[], replaced?: Step) => void} options.send
 * @param {() => void} options.onEdit When it begins or ceases to edit a step.
 */
export function eventForm({ world, names, send, onEdit }) {
  const kind = h(
    "select",
    { name: "kind", "aria-label": "Kind of step", onchange: () => show() },
    options(Object.keys(KINDS).map((name) => [name])),
  );
  const [title, fields, finder] = [h("h3", {}), div("fields"), div("stack")];
  const [buttons, fault] = [div("row"), div("stack")];
  /** @type {ReturnType<typeof control>[]} */
  let controls = [];
  /** @type {Step | undefined} */
  let edited;
  let sending = false;

  /** @param {string} label */
  const startOf = (label) => names()["<>".indexOf(label[0])] ?? "";

  /** @param {Texts} [texts] */
  function show(texts) {
    const labels = Object.entries(KINDS[kind.value]);
    const own = edited && kind.value === ANY ? { yaml: yaml(edited) } : texts;
    controls = labels.map(([key, label]) => control(key, label, own?.[key] ?? startOf(label)));
    replace(
      fields,
      labels.map(([key, label], i) => {
        const text = label.replace(/[<>*]/g, "").replace("?", " (optional)");
        return field(
          text,
          controls[i],
          key === "yaml" ? "wide" : FLAGS.includes(key) ? "flag" : "",
        );
      }),
    );
    const [first] = controls;
    replace(
      finder,
      first.name === "act" && actFinder(/** @type {HTMLInputElement} */ (first), world),
    );
    replace(title, edited ? "Edit the step" : "Next");
    replace(
      buttons,
      submit(edited ? "Change the step" : "Add to the scene"),
      edited && button("Cancel", () => edit()),
    );
    replace(fault);
  }

  /** With no step, it goes back to adding. @param {Step} [step] */
  function edit(step) {
    const [name, texts] = step ? formFor(step) : [kind.value];
    [edited, kind.value] = [step, name];
    show(texts);
    onEdit();
    if (step) controls[0].focus();
  }

  async function read() {
    const texts = Object.fromEntries(
      controls.map((each) => [
        each.name,
        FLAGS.includes(each.name) ? (each.matches(":checked") ? "true" : "") : each.value.trim(),
      ]),
    );
    if (kind.value === ANY) return readSteps(world(), controls[0].value);
    const step = stepOf(kind.value, texts, names());
    return readSteps(world(), yaml(step)).catch((error) => {
      if (error instanceof Unreachable) return [step]; // It is judged when it is played.
      throw new Error(error.message.replace(/^line \d+, column \d+: /, ""));
    });
  }

  async function onSubmit() {
    if (sending) return;
    sending = true;
    const replaced = edited;
    replace(fault);
    await read().then((steps) => {
      if (replaced) edit();
      send(steps, replaced);
    }, failIn(fault));
    sending = false;
  }

  /** Fields that nobody has typed in follow the names. */
  function rename() {
    for (const each of edited ? [] : controls)
      if (each instanceof HTMLInputElement && each.type === "text")
        each.defaultValue = startOf(KINDS[kind.value][each.name]);
  }

  show();
  const node = form("stack", onSubmit, div("row", title, kind), fields, finder, fault, buttons);
  return { node, edit, rename, edited: () => edited };
}
