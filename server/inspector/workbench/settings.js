// Controls for the keys of a tuning. Each shows the value in force, the old one, and its own error.
import { div, h, patch, span } from "../common/dom.js";
import { edited } from "./edits.js";
import { isSame, valueAt } from "./keys.js";
import { form, options, small } from "../common/widgets.js";

const STEP = 0.01;

/** @param {unknown} value */
export function valueText(value) {
  if (typeof value === "number")
    return String(Math.abs(value) < 0.1 ? Number(value.toPrecision(3)) : Number(value.toFixed(3)));
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "not set");
}

/** What is no number goes as it is, for the daemon to read or refuse. @param {string} text */
const numberOrText = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** @param {Setting} setting */
function inputFor({ path, range, choices, isText }) {
  const name = path.at(-1);
  if (choices) return h("select", { name });
  if (range) return h("input", { name, type: "range", min: range[0], max: range[1], step: STEP });
  return h("input", { name, class: isText && "code", spellcheck: "false", placeholder: "default" });
}

/** @param {Tuner} tuner @param {Setting} setting */
function control(tuner, setting) {
  const { path, range, isText } = setting;
  const { baseline } = tuner;
  const input = inputFor(setting);
  const [shown, hint, fault] = [h("output", { class: "number" }), small(), div("stack")];
  /** Whether what was sent is on its way or was refused. A refresh leaves it alone. */
  let isAhead = false;
  /** What the input had when it was last shown or sent. Anything else is still being entered. */
  let settled = input.value;

  /** @param {WorldFile} tuning @param {string} text */
  function withText(tuning, text) {
    const without = edited(baseline, tuning, path);
    const usual = baseline.at(path, without);
    const value = isText || setting.choices ? text : numberOrText(text);
    const isUsual = range
      ? Math.abs(Number(value) - Number(usual ?? 0)) < 0.51 * STEP
      : value === usual;
    return !text || isUsual ? without : edited(baseline, tuning, path, value);
  }

  async function send() {
    const sent = (settled = input.value);
    isAhead = true;
    // Of a run of key presses, only the last is played.
    const held = await tuner.change(fault, (tuning) =>
      input.value === sent ? withText(tuning, sent.trim()) : tuning,
    );
    if (input.value !== sent) return;
    isAhead = !held && !range && !setting.choices;
    input.setAttribute("aria-invalid", String(isAhead));
    show(setting);
  }

  /** @param {unknown} now */
  function label(now) {
    const was = baseline.at(path);
    const text = (/** @type {unknown} */ value) =>
      range ? Number(value ?? 0).toFixed(2) : valueText(value);
    if (isSame(was, now)) patch(shown, range && text(now));
    else if (range) patch(shown, span("dim", `${text(was)} → `), h("b", {}, text(now)));
    else patch(shown, span("dim", `was ${text(was)}`));
  }

  /** @param {Setting} latest */
  function show(latest) {
    setting = latest;
    patch(hint, setting.hint);
    if (isAhead || input.value !== settled) return;
    const now = baseline.at(path, tuner.options.tuning);
    if (setting.choices)
      patch(input, options([...new Set([...setting.choices, String(now)])].map((one) => [one])));
    input.value = String(now ?? (range ? 0 : ""));
    settled = input.value;
    label(now);
    node.classList.toggle("tuned", valueAt(tuner.options.tuning, path) !== undefined);
  }

  input.addEventListener("change", send);
  input.addEventListener("input", () => range && label(Number(input.value)));
  input.disabled = !tuner.mayTune;
  const node = div(
    `setting ${range ? "ranged" : isText ? "worded" : ""}`,
    h("label", {}, span("", setting.label ?? path.at(-1)), input),
    shown,
    hint,
    fault,
  );
  return { node, show };
}

/** A list of controls, in which each keeps its focus and its error while it stays. @param {Tuner} tuner */
export function settingList(tuner) {
  const node = div("settings");
  /** @type {Map<string, ReturnType<typeof control>>} */
  let controls = new Map();

  /** @param {Setting[]} settings */
  function show(settings) {
    const kept = controls;
    controls = new Map();
    for (const setting of settings) {
      const key = JSON.stringify(setting.path);
      const one = kept.get(key) ?? control(tuner, setting);
      controls.set(key, one);
      one.show(setting);
    }
    for (const [key, one] of kept) if (!controls.has(key)) one.node.remove();
    [...controls.values()].forEach((one, i) => {
      if (node.children[i] !== one.node) node.insertBefore(one.node, node.children[i] ?? null);
    });
  }
  return { node, show };
}

/**
 * A form that adds a key, and empties itself if that holds.
 * @param {Tuner} tuner @param {string} title @param {Child} fields
 * @param {(tuning: WorldFile) => WorldFile} edit @param {() => void} [added]
 */
export function adder(tuner, title, fields, edit, added) {
  const fault = div("stack");
  let isBusy = false;
  async function add() {
    if (isBusy) return;
    isBusy = true;
    if (await tuner.change(fault, edit)) {
      added?.();
      node.reset();
    }
    isBusy = false;
  }
  const node = form("stack", add, div("fields", fields, h("button", {}, title)), fault);
  return node;
}
