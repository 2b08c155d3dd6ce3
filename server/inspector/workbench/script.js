// The card with a scene's steps, where they are added, edited, reordered and removed.
import { div, h, replace, span } from "../common/dom.js";
import { eventForm } from "./event-form.js";
import { isSame } from "./keys.js";
import { stepView } from "../common/step-words.js";
import { button, card, empty, lines, small } from "../common/widgets.js";
import { counted } from "../common/words.js";

const SKIPS = ["10s", "1m", "10m", "1h", "1d", "7d"];
const REAL_SHOWN = 200;

/** @typedef {Record<Side, import("./stage.js").Played>} Performance */

/** @param {Objection} [original] @param {Objection} [tuned] */
function objectionsView(original, tuned) {
  /** @param {Objection | undefined} objection @param {string} where */
  const view = (objection, where) =>
    objection &&
    h(
      "small",
      { class: objection.refused ? "bad" : "warm", role: "alert" },
      `${objection.refused ? "Refused" : "Notice"}${where}: ${objection.message}`,
    );
  return isSame(original, tuned)
    ? view(tuned, "")
    : [view(original, " in the original"), view(tuned, " as tuned")];
}

/** @param {Page} page @param {Step[]} real */
function realView(page, real) {
  const events = real.filter((step) => !("wait" in step)).length;
  const more = real.length - REAL_SHOWN;
  return h(
    "details",
    {},
    h("summary", {}, `First, what really happened: ${counted(events, "event")}`),
    div("scroll", lines(real.slice(0, REAL_SHOWN).map((step) => stepView(page, step)))),
    more > 0 && small(`and ${counted(more, "more step")}`),
  );
}

/** The rows move under the pointer, so the second click of two would hit another. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button")))
    return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * @param {Page} page @param {import("./scene.js").Editor} editor
 * @param {() => string} world The fork that has the acts. @param {() => string[]} names
 */
export function scriptCard(page, editor, world, names) {
  const [real, list] = [div("stack"), div("stack")];
  /** @type {Performance | undefined} */
  let performance;
  /** @type {unknown[]} */
  let shown = [];
  /** @type {Step[] | undefined} */
  let prelude;

  /** @param {Step[]} added @param {Step} [replaced] */
  function send(added, replaced) {
    const steps = [...editor.scene.steps];
    const place = replaced ? steps.indexOf(replaced) : -1;
    steps.splice(place < 0 ? steps.length : place, 1, ...added);
    editor.change({ steps });
  }
  const form = eventForm({ world, names, send, onEdit: () => show() });

  /** @param {Step} step @param {number} by */
  function move(step, by) {
    const steps = [...editor.scene.steps];
    const [from, to] = [steps.indexOf(step), steps.indexOf(step) + by];
    if (from < 0 || !steps[to]) return;
    [steps[from], steps[to]] = [steps[to], step];
    editor.change({ steps });
    list.querySelectorAll("li")[to].querySelectorAll("button")[by < 0 ? 0 : 1].focus();
  }

  /** @param {Step} step @param {number} i @param {Objections} objections */
  function row(step, i, objections) {
    /** @param {string} text @param {string} label @param {() => void} onclick */
    const tool = (text, label, onclick, key = label) =>
      h(
        "button",
        {
          type: "button",
          class: "quiet",
          "aria-label": label,
          title: label,
          "data-key": key,
          onclick,
        },
        text,
      );
    const remove = () =>
      editor.change({ steps: editor.scene.steps.filter((each) => each !== step) });
    return h(
      "li",
      { "aria-current": form.edited() === step && "true" },
      span("dim number", `${i + 1}`),
      div("step", div("", stepView(page, step)), objectionsView(...objections)),
      div(
        "tools",
        tool("↑", `Move step ${i + 1} up`, () => move(step, -1)),
        tool("↓", `Move step ${i + 1} down`, () => move(step, 1)),
        tool("Edit", `Edit step ${i + 1}`, () => form.edit(step), "edit"),
        tool("Remove", `Remove step ${i + 1}`, remove, "remove"),
      ),
    );
  }

  function show() {
    const { steps } = editor.scene;
    const edited = form.edited();
    if (edited && !steps.includes(edited)) return form.edit();
    const objections = steps.map((step, i) =>
      Object.values(performance ?? {})
        .filter((played) => !played.failure)
        .map((played) => (isSame(played.steps[i], step) ? played.objections[i] : undefined)),
    );
    if (shown[0] === steps && shown[1] === edited && isSame(shown[2], objections)) return;
    shown = [steps, edited, objections];
    const rows = steps.map((step, i) => row(step, i, [objections[i][0], objections[i].at(-1)]));
    replace(
      list,
      rows.length ? h("ol", { class: "lines script" }, rows) : empty("The scene has no steps yet."),
    );
  }

  const skips = SKIPS.map((wait) => button(wait, () => send([{ wait }])));
  const node = card("Scene", [real, list, form.node, div("row", span("dim", "Skip"), skips)]);
  node.addEventListener("click", ignoreSecondClick, { capture: true });
  page.onParams.push(form.rename);
  show();
  return {
    node,
    show,
    /** @param {Performance} played @param {Step[]} steps Those that really happened. */
    report(played, steps) {
      performance = played;
      if (prelude !== steps) replace(real, played.original.start.real && realView(page, steps));
      prelude = steps;
      show();
    },
  };
}
