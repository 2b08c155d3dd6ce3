// A world's outputs, the model's constants, and the whole tuning as YAML.
import { fromYaml, toYaml } from "../common/api.js";
import { div, h, patch } from "../common/dom.js";
import { isSame, withValue } from "./keys.js";
import { adder, settingList } from "./settings.js";
import { field, form, small } from "../common/widgets.js";
import { counted } from "../common/words.js";
import { RUNNING_KEYS } from "./world-file.js";

/** @param {Tuner} tuner @returns {Editor} */
export function outputsEditor(tuner) {
  const list = settingList(tuner);
  const name = h("input", { name: "new_output", required: true });
  const expression = h("input", {
    name: "new_expression",
    class: "code",
    required: true,
    placeholder: "opinion(self, other) > 0.2",
  });
  const names = () => tuner.baseline.keysAt(["outputs"], tuner.options.tuning);
  const fields = [
    field("A new output’s name", name, "wide"),
    field("Its expression", expression, "wide"),
  ];
  const node = div(
    "stack",
    small("Each is an expression over self and other, which the game can read."),
    list.node,
    adder(tuner, "Add output", fields, (tuning) =>
      withValue(tuning, ["outputs", name.value.trim()], expression.value),
    ),
  );
  return {
    node,
    show: () => list.show(names().map((key) => ({ path: ["outputs", key], isText: true }))),
  };
}

/** What each constant sets, from the tables of the page that the daemon has built in. */
async function describeConstants() {
  const text = await (await fetch("constants.md")).text();
  const rows = [...text.matchAll(/^\| `(\w+)` \|.*\| (.*) \|$/gm)];
  return new Map(rows.map(([, name, says]) => [name, says.replace(/\]\(.*?\)|[[`*]/g, "")]));
}

/** @param {Tuner} tuner @returns {Editor} */
export function constantsEditor(tuner) {
  const list = settingList(tuner);
  const search = h("input", { name: "find_constant", type: "search", oninput: draw });
  const count = small();
  /** @type {Map<string, string>} */
  let meanings = new Map();

  function draw() {
    const sought = search.value.toLowerCase().split(/\s+/);
    const found = tuner.baseline.tunables.constants
      .map(({ name, usual = 0, low = 0, high = 0 }) => ({
        path: ["model", "constants", name],
        hint: `${meanings.get(name) ?? ""} From ${low} to ${high}; ${usual} by default.`,
      }))
      .filter(({ path, hint }) =>
        sought.every((part) => `${path[2]} ${hint.toLowerCase()}`.includes(part)),
      );
    list.show(found);
    patch(count, counted(found.length, "constant"));
  }

  async function show() {
    if (!meanings.size) meanings = await describeConstants();
    draw();
  }
  return {
    node: div("stack", field("Find a constant", search), count, div("scroll", list.node)),
    show,
  };
}

/** @param {string} text */
async function readTuning(text) {
  const tuning = /^\s*[^#\s]/m.test(text) ? await fromYaml(text) : {};
  const running = RUNNING_KEYS.find((key) => key in tuning);
  if (running) throw new Error(`A sandbox has its own “${running}”, so take that key out.`);
  return tuning;
}

/** @param {Tuner} tuner @returns {Editor} */
export function yamlEditor(tuner) {
  const fault = div("stack");
  let isAhead = false;
  /** The tuning that the text began as. */
  let origin = tuner.options.tuning;
  const text = h("textarea", {
    name: "tuning",
    class: "code",
    rows: 12,
    spellcheck: "false",
    placeholder: "gossip: {every: 10m}\ncharacters:\n  baker: {temper: {control: 0.8}}",
    oninput: () => (isAhead = true),
  });

  async function show() {
    const { tuning } = tuner.options;
    const written = Object.keys(tuning).length ? await toYaml(tuning) : "";
    if (isAhead || tuning !== tuner.options.tuning) return;
    text.value = written;
    origin = tuning;
  }

  async function send() {
    const sent = text.value;
    const held = await tuner.change(fault, (tuning) => {
      if (isSame(origin, tuning)) return readTuning(sent);
      origin = tuning;
      throw new Error(
        "You have made other changes since you began this. Use it again to drop them.",
      );
    });
    text.setAttribute("aria-invalid", String(!held));
    if (held) origin = tuner.options.tuning;
    if (held && text.value === sent) isAhead = false;
  }
  const node = form(
    "stack",
    send,
    field("All your changes, with any key of a world file", text),
    fault,
    div("row", h("button", {}, "Use this YAML")),
    small("It is merged into the world, so it adds and changes keys but takes none out."),
  );
  return { node, show };
}
