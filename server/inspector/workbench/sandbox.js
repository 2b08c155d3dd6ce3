// The sandbox: play a scene in copies of the world, retune one of them, and compare.
import { Unreachable, hasRole } from "../common/api.js";
import { comparison, look } from "./compare.js";
import { div, h, patch, replace } from "../common/dom.js";
import { hasCode } from "./forks.js";
import { keepPanel } from "./keep.js";
import { originPicker, startText, startWarnings } from "./origins.js";
import { poll } from "../common/pace.js";
import { rankingCard } from "./ranking.js";
import { setParams } from "../common/routes.js";
import { Editor, draftOf, isTuned } from "./scene.js";
import { scriptCard } from "./script.js";
import { deleteDraft, deleteOwnDraft, keptDraft, otherDrafts, tidy } from "./shelf.js";
import { Stage } from "./stage.js";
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
  problem,
  slot,
  small,
} from "../common/widgets.js";
import { counted } from "../common/words.js";

const CHECK_EVERY_MS = 2000;
const MANY_CHARACTERS = 2000;

/** By world. They outlast a visit to another view. @type {Map<string, {stage: Stage, editor?: Editor}>} */
const sandboxes = new Map();

/** @param {Page} page @param {(draft: Draft) => void} open */
function otherScenes(page, open) {
  const place = div("stack");
  function show() {
    const rows = otherDrafts(page.world.name).map(({ key, draft }) =>
      line(
        [
          counted(draft.scene.steps.length, "step"),
          isTuned(draft.scene) && " and a tuning",
          small(new Date(draft.touchedMs).toLocaleString()),
        ],
        div(
          "row",
          button("Open a copy", () => open(draft)),
          button("Delete", () => deleteDraft(key).then(show), "quiet"),
        ),
      ),
    );
    replace(
      place,
      rows.length > 0 && [h("h3", {}, "Scenes of other tabs, open or closed"), lines(rows)],
    );
  }
  show();
  return place;
}

/** @param {Page} page @param {Stage} stage @param {(draft: Draft) => void} open */
function invitation(page, stage, open) {
  const { characters = 0 } = page.world;
  /** @param {import("./start.js").Origin} origin */
  const begin = (origin) =>
    stage.forks.run(async () => {
      open(draftOf({ start: await stage.begin(page.world, origin), steps: [], tuning: {} }));
    });
  return notice(
    "Sandbox",
    empty(
      "Copy this world with every feeling, memory and opinion. Play a scene in the copy, or what really happened. Then retune it, and see what that changes. The live world is not touched.",
    ),
    characters > MANY_CHARACTERS &&
      h(
        "p",
        { class: "problem" },
        `The daemon will hold three more copies of ${counted(characters, "character")}, and five while everyone is compared.`,
      ),
    hasRole(page.welcome, "ROLE_GAME")
      ? [originPicker(page, true, begin), otherScenes(page, open)]
      : small("A sandbox needs the game role or above."),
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

/** The buttons, and their keys outside of text. @param {Page} page @param {Editor} editor */
function undoButtons(page, editor) {
  const [undo, redo] = [button("Undo", () => editor.undo()), button("Redo", () => editor.redo())];
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const typing =
      event.target instanceof Element &&
      event.target.matches("textarea, input:not([type=range], [type=checkbox])");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  }
  addEventListener("keydown", onKey, { signal: page.signal });
  function show() {
    undo.setAttribute("aria-disabled", String(!editor.draft.undo.length));
    redo.setAttribute("aria-disabled", String(!editor.draft.redo.length));
  }
  return { nodes: [undo, redo], show };
}

/** One side's, or its error. A fork that has gone is left to the caller. @param {string} world @param {string[]} names */
const lookOrWhyNot = (world, [who, toward]) =>
  look(world, who, toward).catch((error) => {
    if (error instanceof Unreachable || hasCode(error, "UNAVAILABLE")) throw error;
    return problem(error);
  });

/** @param {Stage} stage @param {import("./stage.js").Played} played As tuned. @param {string[]} names */
async function outcome({ forks }, played, names) {
  if (played.failure) return problem(played.failure);
  if (!names[0]) return empty("Name a character to watch, above.");
  const original = await lookOrWhyNot(forks.nameOf("original"), names);
  const tuned = await lookOrWhyNot(forks.nameOf("tuned"), names);
  if (tuned instanceof Element) return tuned;
  return original instanceof Element
    ? [small("In the original:"), original]
    : comparison(original, tuned, names[1]);
}

/** @param {Page} page @param {Stage} stage @param {Editor} editor @param {() => void} closed */
function workbench(page, stage, editor, closed) {
  const { forks } = stage;
  const names = () => ["who", "toward"].map((key) => page.params.get(key) ?? "");
  const [compared, tuningPlace, keepPlace] = [slot(), div("column"), div("column")];
  const [where, warnings] = [div("dim"), div("stack")];
  const busy = h("small", { role: "status" }, "Playing…");
  const script = scriptCard(page, editor, () => forks.nameOf("tuned"), names);
  const ranking = rankingCard(page);
  const undoing = undoButtons(page, editor);
  /** @type {{id: string, tuning: Panel<TuningOptions>, keep: Panel<KeepOptions>} | undefined} */
  let panels;
  /** What the table is of. @type {unknown[]} */
  let shown = [];

  async function perform() {
    page.signal.throwIfAborted();
    const { start } = editor.scene;
    const ready = await stage.ready(page.world, start);
    page.signal.throwIfAborted();
    if (ready !== start) editor.substitute(start, ready);
    const scene = editor.scene;
    if (scene.start.id !== ready.id) return perform(); // An undo has come meanwhile.
    return { scene, played: await stage.perform(scene) };
  }

  /** @param {WorldFile} tuning */
  async function onChange(tuning) {
    editor.change({ tuning });
    // The scene has it now, and it is played once the daemon is back.
    const done = await forks
      .run(perform)
      .catch((error) => (error instanceof Unreachable ? undefined : Promise.reject(error)));
    if (done?.played.tuned.failure) throw done.played.tuned.failure;
  }

  /** @param {string} title */
  const story = (title) =>
    forks.run(async () => storyFile(page, stage, (await perform()).played.tuned, title, names()));

  /** @param {Scene} scene */
  function showPanels({ start, tuning }) {
    const [who] = names();
    if (panels?.id === start.id) {
      panels.tuning.update({ who, tuning });
      return panels.keep.update({ tuning });
    }
    const common = { page, startWorld: forks.nameOf("start"), tuning };
    panels = {
      id: start.id,
      tuning: tuningPanel({ ...common, tunedWorld: forks.nameOf("tuned"), who, onChange }),
      keep: keepPanel({ ...common, story }),
    };
    replace(tuningPlace, panels.tuning.node);
    replace(keepPlace, panels.keep.node);
  }

  /** @param {AbortSignal} signal */
  async function load(signal) {
    signal.throwIfAborted();
    const { scene, played } = await perform();
    const subject = [played.original, played.tuned, ...names()];
    const isNew = subject.some((part, i) => part !== shown[i]);
    return {
      scene,
      played,
      subject,
      table: isNew && (await outcome(stage, played.tuned, names())),
    };
  }

  stage.forget();
  const refresh = poll(
    page.signal,
    CHECK_EVERY_MS,
    (signal) => forks.run(() => load(signal)),
    ({ scene, played, subject, table }) => {
      patch(busy);
      script.report(played, stage.prelude);
      ranking.show(scene, stage.prelude);
      if (!table) return;
      shown = subject;
      patch(compared, table);
      showPanels(scene);
    },
    (error) => {
      shown = [];
      patch(busy);
      failIn(compared)(error);
    },
  );

  function showScene() {
    const { start } = editor.scene;
    if (panels && panels.id !== start.id) {
      // They are of another start, so nothing may be applied or saved from them.
      [panels, shown] = [undefined, []];
      replace(tuningPlace);
      replace(keepPlace);
    }
    script.show();
    undoing.show();
    patch(where, startText(page.world.name, start));
    patch(
      warnings,
      startWarnings(start),
      !editor.isKept &&
        problem("The browser has no room to keep this scene, so a reload would lose it."),
    );
  }

  function replay() {
    patch(busy, "Playing…");
    refresh();
  }

  /** @param {import("./start.js").Origin} origin */
  const begin = (origin) =>
    forks.run(async () => {
      const start = await stage.begin(page.world, origin);
      if (!page.signal.aborted) editor.change({ start });
      tidy();
    });

  function discard() {
    closed();
    Promise.allSettled([ranking.close(), stage.strike()]);
  }

  editor.onChange = () => {
    showScene();
    replay();
  };
  page.onParams.push(replay);
  showScene();
  return div(
    "page",
    heading("Sandbox", where, [
      nameBox(page, "who", "Watch"),
      nameBox(page, "toward", "Toward"),
      undoing.nodes,
      button("Discard", discard),
    ]),
    warnings,
    div(
      "split mirrored",
      div(
        "column",
        script.node,
        tuningPlace,
        card("Start", [
          small("Another start keeps the steps and the tuning."),
          originPicker(page, false, begin),
        ]),
      ),
      div("column outcome", card("After the scene", compared, busy), ranking.node),
    ),
    keepPlace,
  );
}

/** @param {Page} page */
export function sandboxView(page) {
  const world = page.world.name;
  const root = div("");
  const sandbox = sandboxes.get(world) ?? { stage: new Stage(world) };
  const kept = !sandbox.editor && keptDraft(world);
  let life = new AbortController();
  sandboxes.set(world, sandbox);
  if (kept) sandbox.editor = new Editor(world, kept);

  /** @param {Draft} draft */
  function open(draft) {
    sandbox.editor = new Editor(world, draft);
    tidy();
    show();
  }

  function close() {
    sandbox.editor = undefined;
    deleteOwnDraft(world);
    show();
  }

  function show() {
    const { stage, editor } = sandbox;
    life.abort();
    life = new AbortController();
    if (page.signal.aborted) return;
    page.onParams.length = 0;
    // The page as it changes, but for a signal that a discard ends too.
    const own = Object.create(page, {
      signal: { value: AbortSignal.any([page.signal, life.signal]) },
    });
    const mayPlay = editor && hasRole(page.welcome, "ROLE_GAME");
    replace(root, mayPlay ? workbench(own, stage, editor, close) : invitation(own, stage, open));
  }
  show();
  return root;
}
