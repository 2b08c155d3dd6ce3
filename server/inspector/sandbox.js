// The sandbox: play a scene in a copy of the world, retune a character, and compare.
import { ask, call, hasRole } from "./api.js";
import { comparison } from "./compare.js";
import { div, h, patch, replace, span } from "./dom.js";
import { eventForm } from "./event-form.js";
import { stepView } from "./feed.js";
import { keepPanel } from "./keep.js";
import { setParams } from "./routes.js";
import { Scene } from "./scene.js";
import { isLarge } from "./survey.js";
import { storyFile } from "./story.js";
import { tuningPanel } from "./tuning.js";
import {
  button,
  card,
  empty,
  failIn,
  field,
  heading,
  line,
  lines,
  notice,
  slot,
  small,
} from "./widgets.js";
import { counted } from "./words.js";

const SKIPS = ["10s", "1m", "10m", "1h", "1d", "7d"];
const OUTPUTS_MAX = 64;

/** @typedef {{scene: Scene, definition: Definition, acts: string[]}} Sandbox */

/** By world. They outlast a visit to another view, but not the tab. @type {Map<string, Sandbox>} */
const sandboxes = new Map();
/** Tasks run one at a time, since each may replace the copies that another reads. */
let queue = Promise.resolve();

addEventListener("pagehide", () => {
  for (const { scene } of sandboxes.values()) scene.close();
  sandboxes.clear();
});

/** @param {Page} page */
async function fork(page) {
  const scene = new Scene(page.world.name);
  try {
    await scene.open();
    const definition = await call(scene.nameOf("start"), "export_world", {});
    const { answers } = await ask(scene.nameOf("start"), [{ acts: {} }]);
    const acts = (answers[0].acts?.acts ?? []).map((act) => act.name).sort();
    sandboxes.set(scene.world, { scene, definition, acts });
  } catch (error) {
    await scene.close();
    throw error;
  }
}

/** @param {Page} page @param {() => void} opened */
function invitation(page, opened) {
  const result = div("stack");
  const start = button(
    `Fork ${page.world.name}`,
    () => {
      start.disabled = true;
      replace(result, small("Forking…"));
      fork(page)
        .then(opened, failIn(result))
        .finally(() => (start.disabled = false));
    },
    "primary",
  );
  return notice(
    "Sandbox",
    empty(
      "Copy this world with every feeling, memory and opinion. Play a scene in the copy, change a personality, and see what it changes. The live world is not touched.",
    ),
    isLarge(page) &&
      h(
        "p",
        { class: "problem" },
        `The daemon will hold three more copies of ${counted(page.world.characters ?? 0, "character")}, and the game waits while each is made.`,
      ),
    hasRole(page.welcome, "ROLE_GAME")
      ? div("row", start)
      : small("A sandbox needs the game role or above."),
    result,
  );
}

/** @param {Page} page @param {string} key @param {string} label */
function nameBox(page, key, label) {
  const input = h("input", { name: key, onchange: () => setParams({ [key]: input.value.trim() }) });
  const restore = () => (input.value = page.params.get(key) ?? "");
  page.onParams.push(restore);
  restore();
  return field(label, input);
}

/** @param {Page} page @param {Sandbox} sandbox @param {() => void} closed */
function workbench(page, { scene, definition, acts }, closed) {
  const outputs = Object.keys(definition.outputs ?? {}).slice(0, OUTPUTS_MAX);
  const [script, compared] = [slot(), slot()];
  const sceneFault = div("stack");
  const busy = h("small", { role: "status" });
  const who = () => page.params.get("who") ?? "";
  const toward = () => page.params.get("toward") ?? "";
  let waiting = 0;

  /** @param {Element} place @param {() => Promise<unknown>} task */
  function run(place, task) {
    waiting++;
    patch(busy, "Playing…");
    queue = queue.then(async () => {
      if (place.querySelector(".problem")) replace(place);
      await task().catch(failIn(place));
      if (waiting === 1) await refresh().catch(failIn(compared));
      if (--waiting === 0) patch(busy);
    });
  }

  async function refresh() {
    const remove = (/** @type {Step} */ step) =>
      button("Remove", () => run(sceneFault, () => scene.remove(step)), "quiet");
    replace(
      script,
      lines(
        scene.steps.map((step) => line(stepView(page, step), remove(step))),
        "Nothing has happened in the copy yet.",
      ),
    );
    keep.update({ tuning: scene.tuning });
    editors.update({ who: who() });
    if (!who()) {
      return patch(compared, empty("Name a character to watch, above."));
    }
    const original = await scene.look("original", who(), toward(), outputs);
    const tuned = await scene.look("tuned", who(), toward(), outputs);
    patch(compared, comparison(original, tuned, toward()));
  }

  /** @param {WorldFile} tuning */
  const onChange = (tuning) =>
    new Promise((resolve, reject) =>
      run(sceneFault, () => scene.retune(tuning).then(resolve, reject)),
    );
  const add = (/** @type {() => Step[]} */ read) => run(sceneFault, async () => scene.add(read()));
  const discard = () => {
    sandboxes.delete(scene.world);
    queue = queue.then(() => scene.close()).then(closed);
  };
  const shared = { page, startWorld: scene.nameOf("start"), tuning: scene.tuning };
  const editors = tuningPanel({
    ...shared,
    tunedWorld: scene.nameOf("tuned"),
    who: who(),
    onChange,
  });
  const keep = keepPanel({ ...shared, story: (title) => storyFile(scene, title, who(), toward()) });
  const look = () => run(compared, async () => {});
  page.onParams.push(look);
  look();

  const skips = div(
    "row",
    span("dim", "Skip"),
    SKIPS.map((wait) => button(wait, () => add(() => [{ wait }]))),
  );
  const defaults = () => ({ to: who(), by: toward(), meet: toward(), pardon: toward() });
  return div(
    "page",
    heading(
      "Sandbox",
      div("dim", `An unsaved copy of ${scene.world}. It goes when you close or reload this tab.`),
      [
        nameBox(page, "who", "Watch"),
        nameBox(page, "toward", "Toward"),
        button("Discard", discard),
      ],
    ),
    div(
      "split mirrored",
      div(
        "column",
        card("Scene", [script, sceneFault, eventForm(acts, defaults, add), skips]),
        editors.node,
      ),
      card("After the scene", compared, busy),
    ),
    keep.node,
  );
}

/** @param {Page} page */
export function sandboxView(page) {
  const root = div("");
  function show() {
    const sandbox = sandboxes.get(page.world.name);
    page.onParams.length = 0;
    replace(root, sandbox ? workbench(page, sandbox, show) : invitation(page, show));
  }
  show();
  return root;
}
