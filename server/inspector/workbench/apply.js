// Gives the live world the definition that a tuned copy has, once a dry run has shown what that does.
import { call, hasRole } from "../common/api.js";
import { div, h, replace } from "../common/dom.js";
import { canonical, isSame, keysAt, pathText } from "./keys.js";
import { oldAndNew } from "./tuning.js";
import { button, card, failIn, form, lines, small, submit } from "../common/widgets.js";
import { counted, figure, word } from "../common/words.js";
import { adopting, fileOf, isAuthored, mergedFile, runAs, statesOf } from "./world-file.js";

/** @typedef {{file: WorldFile, live: string, mark: string, hasDrifted: boolean, report: DryRun}} Plan */

/** FNV-1a, of all but how the world is run. @param {WorldFile} file */
function hashOf(file) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(canonical(runAs(file, {}))))
    hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16);
}

/**
 * A spawned character's entry is made from the start's copy of it. So it would strip one that was
 * spawned since, and bring back one that was removed since.
 * @param {KeepOptions} options @param {WorldFile} start @param {WorldFile} live
 */
async function checkSpawned({ page, startWorld, tuning }, start, live) {
  const tuned = keysAt(tuning, ["characters"]);
  const names = tuned.filter((name) => !isAuthored(start, name) && !isAuthored(live, name));
  const then = await statesOf(startWorld, names, "DETAIL_BRIEF");
  const now = await statesOf(page.world.name, names, "DETAIL_BRIEF");
  const at = names.findIndex((_, i) => Boolean(then[i]) !== Boolean(now[i]));
  if (at < 0) return;
  throw new Error(
    now[at]
      ? `${names[at]} was spawned after this start. Fork anew, or take back the changes to it.`
      : `${names[at]} has left ${page.world.name} since this start. Take back the changes to it.`,
  );
}

/**
 * The whole file that the live world is to have. Once an apply has given a spawned character an
 * entry, taking the entry out would remove the character, so it goes back to its first keys instead.
 * @param {KeepOptions} options
 */
export async function previewedFile(options) {
  const { page, startWorld, tuning } = options;
  const [start, live] = [await fileOf(startWorld), await fileOf(page.world.name)];
  await checkSpawned(options, start, live);
  const entered = keysAt(live, ["characters"]).filter((name) => !isAuthored(start, name));
  const states = await statesOf(startWorld, entered, "DETAIL_BRIEF");
  const spawned = entered.filter((_, i) => states[i]);
  const file = runAs(await mergedFile(startWorld, adopting(tuning, spawned)), live);
  return { start, live, file };
}

/** Where the tab notes its last apply, to tell that from any other. @param {Page} page */
const noteOf = (page) => `affect-applied ${page.world.name}`;

/** @param {Page} page @param {string} mark */
function note(page, mark) {
  try {
    sessionStorage.setItem(noteOf(page), mark);
  } catch {
    // With no room for it, the next apply only warns needlessly.
  }
}

/** @param {KeepOptions} options @returns {Promise<Plan>} */
async function plan(options) {
  const { page } = options;
  const files = await previewedFile(options);
  const [start, live, next] = [files.start, files.live, files.file].map(hashOf);
  const isKnown =
    [start, next].includes(live) || sessionStorage.getItem(noteOf(page)) === `${start} ${live}`;
  const report = await call(page.world.name, "file?dry_run=true", files.file).catch((error) => {
    if (!error.message.includes("the body is over")) throw error;
    throw new Error(
      "This world’s file is too large to send from here. Download it, and use affect apply.",
    );
  });
  return { file: files.file, live, mark: `${start} ${next}`, hasDrifted: !isKnown, report };
}

/** What the user has agreed to. Memories come and go, so their number is left out. @param {Plan} plan */
const termsOf = ({ live, mark, report }) => [
  live,
  mark,
  report.charactersRemoved,
  report.losses?.map(({ kind }) => kind),
];

/** @param {DryRun} report */
function changesView({ changes = [], changesOmitted, ...counts }) {
  const effects = [
    `${counted(counts.charactersChanged ?? 0, "character")} would change`,
    counts.charactersAdded && `${counts.charactersAdded} would be added`,
    counts.charactersRemoved && `${counts.charactersRemoved} would be removed`,
  ];
  const rows = changes.map(({ path, before = "not set", after = "taken out" }) => [
    h("code", {}, pathText(path).replace(/_ms$/, "")), // A file leaves the unit out of the key.
    oldAndNew(before, after),
  ]);
  return [
    h(
      "b",
      {},
      `${counted(changes.length + (changesOmitted ?? 0), "key")} and ${effects.filter(Boolean).join(", ")}.`,
    ),
    div("scroll", lines(rows), Boolean(changesOmitted) && small(`And ${changesOmitted} more.`)),
  ];
}

/** A warning with a box that must be ticked. @param {string} name @param {Child} text @param {string} consent */
const warning = (name, text, consent) =>
  div(
    "problem stack",
    text,
    h(
      "label",
      { class: "consent" },
      h("input", { type: "checkbox", name, required: true }),
      consent,
    ),
  );

/** @param {Plan} plan @param {string} world */
function warnings({ hasDrifted, report: { losses } }, world) {
  const lost = losses?.map(({ kind, count, items = [] }) => [
    h("b", {}, `${word(kind)} (${figure(Number(count))}): `),
    items.join(", "),
  ]);
  return [
    hasDrifted &&
      warning(
        "overwrite",
        h(
          "p",
          {},
          `The definition of ${world} has changed since this sandbox’s start. Applying undoes those changes, as the list shows. To keep them, start from the present.`,
        ),
        "Undo the other changes",
      ),
    lost &&
      warning(
        "allow_drop",
        [h("p", {}, "This destroys what has happened in play:"), lines(lost)],
        "Lose these from the live world",
      ),
  ];
}

/** @param {Page} page */
function obstacle({ welcome }) {
  if (welcome.readOnly) return "This daemon is read-only.";
  return hasRole(welcome, "ROLE_DESIGNER") ? "" : "This needs the designer role.";
}

/** @param {KeepOptions} options Read anew at each use. */
export function applyCard(options) {
  const world = options.page.world.name;
  const result = h("div", { class: "stack", tabindex: -1 });
  /** Counts the tunings, so that what was asked about an earlier one is dropped. */
  let turn = 0;
  let isBusy = false;

  /** @param {() => Promise<Child>} task */
  async function run(task) {
    if (isBusy) return;
    isBusy = true;
    try {
      replace(result, await task());
      result.focus({ preventScroll: true });
    } catch (error) {
      failIn(result)(error);
    }
    isBusy = false;
  }

  /** @param {Plan} agreed */
  async function apply(agreed) {
    const began = turn;
    const fresh = await plan(options);
    if (turn !== began) return small("The tuning has changed, so nothing was applied.");
    if (!isSame(termsOf(fresh), termsOf(agreed)))
      return [
        h(
          "p",
          { class: "problem", role: "alert" },
          "Things have changed since the dry run, so nothing was applied. This is a new one.",
        ),
        planView(fresh),
      ];
    // Noted first, since the reply may be lost.
    const before = sessionStorage.getItem(noteOf(options.page)) ?? "";
    note(options.page, agreed.mark);
    await call(world, `file?allow_drop=${Boolean(agreed.report.losses)}`, agreed.file).catch(
      (error) => {
        if (error.code) note(options.page, before);
        throw error;
      },
    );
    options.onApplied?.();
    return [
      h("p", { class: "done", role: "status" }, `Applied to ${world}.`),
      small("Put the same in your world file, or its next apply will undo this."),
    ];
  }

  /** @param {Plan} shown @returns {Child} */
  function planView(shown) {
    if (!shown.report.changes)
      return h("p", { role: "status" }, `${world} has this definition already.`);
    return form(
      "stack",
      () => run(() => apply(shown)),
      changesView(shown.report),
      warnings(shown, world),
      div("row", submit(`Apply to ${world}`)),
    );
  }

  /** @returns {Promise<Child>} */
  async function tryOut() {
    const began = turn;
    const made = await plan(options);
    return turn === began ? planView(made) : tryOut();
  }
  const why = obstacle(options.page);
  const body = why
    ? small(why)
    : [
        small(
          `This gives ${world} the definition that the sandbox started from, with your changes. No step of the scene goes with it.`,
        ),
        div(
          "row",
          button("Dry run", () => run(tryOut)),
        ),
        result,
      ];
  return {
    node: card("Apply to the live world", body),
    reset() {
      turn++;
      replace(result);
    },
  };
}
