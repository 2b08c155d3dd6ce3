// The sandbox: play a scene in a copy of the world, retune a character, and compare.
import { ask, call, hasRole } from "./api.js";
import { comparison } from "./compare.js";
import { div, h, patch, replace, span } from "./dom.js";
import { eventForm } from "./event-form.js";
import { stepView } from "./feed.js";
import { applyCard, storyCard } from "./keep.js";
import { setParams } from "./routes.js";
import { Scene } from "./scene.js";
import { isLarge } from "./survey.js";
import { sliders } from "./tuning.js";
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
  const [sceneFault, tuningFault] = [div("stack"), div("stack")];
  const busy = h("small", { role: "status" });
  const who = () => page.params.get("who") ?? "";
  const toward = () => page.params.get("toward") ?? "";
  let waiting = 0;

  /** @type {import("./keep.js").Run} */
  function run(place, task) {
    waiting++;
    patch(busy, "Playing…");
    queue = queue.then(async () => {
      if (place.querySelector(".problem")) replace(place);
      await task().catch(failIn(place));
      if (waiting === 1)
        await refresh().catch((error) => {
          traits.show();
          failIn(compared)(error);
        });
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
    live.update();
    if (!who()) {
      traits.show();
      return patch(compared, empty("Name a character to watch, above."));
    }
    const original = await scene.look("original", who(), toward(), outputs);
    const tuned = await scene.look("tuned", who(), toward(), outputs);
    patch(compared, comparison(original, tuned, toward()));
    if (waiting === 1) traits.show(original.state, tuned.state);
  }

  /** @param {string} name @param {object} [entry] */
  const retune = (name, entry) => run(tuningFault, () => scene.retune(name, entry));
  const add = (/** @type {() => Step[]} */ read) => run(sceneFault, async () => scene.add(read()));
  const discard = () => {
    sandboxes.delete(scene.world);
    queue = queue.then(() => scene.close()).then(closed);
  };
  const traits = sliders(page, definition, retune);
  const live = applyCard(page, scene, run);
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
        card(
          "Personality",
          [traits.node, tuningFault],
          button("Reset", () => retune(who()), "quiet"),
        ),
      ),
      card("After the scene", compared, busy),
    ),
    div("split mirrored", live.node, storyCard(page, scene, run)),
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
