// The workbench's editors, and the list of what they have changed.
import { hasRole } from "../common/api.js";
import { Baseline } from "./baseline.js";
import { div, h, replace, span } from "../common/dom.js";
import { actsEditor } from "./edit-acts.js";
import { peopleEditor } from "./edit-people.js";
import { constantsEditor, outputsEditor, yamlEditor } from "./edit-rules.js";
import { edited, isFiller } from "./edits.js";
import { canonical, isSame, keysAt, leavesOf, pathText, valueAt } from "./keys.js";
import { valueText } from "./settings.js";
import { button, card, failIn, line, lines, slot, small } from "../common/widgets.js";
import { check } from "./world-file.js";

const EDITORS = {
  People: peopleEditor,
  Acts: actsEditor,
  Outputs: outputsEditor,
  Constants: constantsEditor,
  YAML: yamlEditor,
};

/** @param {string} before @param {string} after */
export const oldAndNew = (before, after) =>
  div("old-and-new", span("dim", `${before} → `), h("b", {}, after));

/** @param {Tuner} tuner @returns {Editor} */
function changeList(tuner) {
  const { baseline } = tuner;
  const [list, fault] = [h("div", { class: "stack", tabindex: -1 }), div("stack")];
  let shown = "";

  /** @param {string} text @param {string} label @param {(tuning: WorldFile) => WorldFile} edit */
  function undoer(text, label, edit) {
    /** @param {Event} event */
    async function onclick(event) {
      // The second click of a pair would land on the next row.
      if (event instanceof MouseEvent && event.detail > 1) return;
      if (await tuner.change(fault, edit)) list.focus({ preventScroll: true });
    }
    return h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, text);
  }

  /** @param {KeyPath} path */
  function row(path) {
    const { tuning } = tuner.options;
    const value = valueAt(tuning, path);
    const before = baseline.at(path);
    // A list of names is added to.
    const isAdded = ["include", "groups", "members", "within"].includes(path.at(-1) ?? "");
    const after = `${isAdded && Array.isArray(before) ? "also " : ""}${valueText(value)}`;
    return line(
      [h("code", {}, pathText(path)), oldAndNew(valueText(before), after)],
      undoer("Take back", `Take back ${pathText(path)}`, (latest) =>
        edited(baseline, latest, path),
      ),
    );
  }

  function show() {
    const { tuning } = tuner.options;
    if (shown === (shown = canonical(tuning))) return;
    const paths = leavesOf(tuning).filter((path) => !isFiller(baseline, tuning, path));
    replace(fault);
    replace(
      list,
      lines(paths.map(row), "Nothing is changed yet."),
      paths.length > 1 &&
        div(
          "row",
          undoer("Take back all", "Take back all", () => ({})),
        ),
    );
  }
  return { node: div("stack", list, fault), show };
}

/** One editor at a time. @param {Tuner} tuner @param {() => void} chosen @returns {Editor} */
function editorTabs(tuner, chosen) {
  let current = 0;
  const editors = Object.values(EDITORS).map((make) => make(tuner));
  const tabs = Object.keys(EDITORS).map((title, i) =>
    button(title, () => {
      current = i;
      chosen();
    }),
  );
  function show() {
    tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", String(i === current)));
    editors.forEach(({ node }, i) => (node.hidden = i !== current));
    return editors[current].show();
  }
  const nodes = editors.map(({ node }) => node);
  return { node: div("stack", div("row editors", tabs), nodes), show };
}

/** @param {TuningOptions} given @returns {Panel<TuningOptions>} */
export function tuningPanel(given) {
  const options = { ...given };
  const mayTune = hasRole(options.page.welcome, "ROLE_DESIGNER");
  const [editing, changes, fault] = [slot(), slot(), div("stack")];
  /** @type {{baseline: Baseline, parts: Editor[]} | undefined} */
  let opened;
  /** Reads wait for changes, since a change may replace the copy that they ask. */
  let queue = Promise.resolve(true);

  /** @param {Element} place @param {() => Promise<void>} task */
  const enqueue = (place, task) =>
    (queue = queue.then(task).then(
      () => (replace(place), true),
      (error) => (failIn(place)(error), false),
    ));

  /** @type {Tuner["change"]} */
  async function change(place, edit) {
    const held = await enqueue(place, async () => {
      if (!mayTune) throw new Error("Tuning needs the designer role.");
      const tuning = await edit(options.tuning);
      if (isSame(tuning, options.tuning)) return;
      await check(options.startWorld, tuning);
      await options.onChange(tuning);
      options.tuning = tuning;
    });
    if (held) update();
    return held;
  }

  async function open() {
    const tuner = { options, mayTune, change, baseline: await Baseline.of(options.startWorld) };
    const parts = [editorTabs(tuner, update), changeList(tuner)];
    replace(editing, parts[0].node);
    replace(changes, parts[1].node);
    return { baseline: tuner.baseline, parts };
  }

  let isDue = false;
  /** @param {Partial<TuningOptions>} [changed] */
  function update(changed) {
    Object.assign(options, changed);
    if (isDue) return;
    isDue = true;
    enqueue(fault, async () => {
      isDue = false;
      opened ??= await open();
      await opened.baseline.meet([options.who, ...keysAt(options.tuning, ["characters"])], mayTune);
      await Promise.all(opened.parts.map((part) => part.show()));
    });
  }

  update();
  const aside = !mayTune && small("Tuning needs the designer role.");
  return {
    node: div("column", card("Tuning", [fault, editing], aside), card("Changes", changes)),
    update,
  };
}
