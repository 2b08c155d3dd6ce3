// Keeping what a sandbox found: as a story file, or by applying its tuning to the live world.
import { call, hasRole } from "./api.js";
import { div, h, replace } from "./dom.js";
import { storyFile, yaml } from "./story.js";
import { button, card, chip, field, form, line, lines, small } from "./widgets.js";
import { counted, word } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {(place: Element, task: () => Promise<unknown>) => void} Run Shows a failure in `place`. */

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {Page} page @param {Scene} scene @param {Run} run */
export function storyCard(page, scene, run) {
  const title = h("input", { name: "title", required: true, value: `A scene in ${scene.world}` });
  const result = div("stack");
  const save = () =>
    run(result, async () => {
      if (!scene.steps.length) throw new Error("The scene is empty. Add an event first.");
      const text = await storyFile(
        scene,
        title.value,
        page.params.get("who") ?? "",
        page.params.get("toward") ?? "",
      );
      const name = `${
        title.value
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-") ?? "scene"
      }.yaml`;
      download(name, text);
      replace(
        result,
        small("Run it with ", h("code", {}, `affect test ${name}`)),
        h("pre", { tabindex: 0 }, text.slice(0, text.indexOf("\nworld:\n"))),
      );
    });
  return card("Save as a story", [
    small(
      "A story starts with no feelings or memories, so its expectations come from replaying the scene that way.",
    ),
    form("stack", save, field("Title", title), div("row", h("button", {}, "Save story"))),
    result,
  ]);
}

/** @param {Applied} applied */
function report({
  changes = [],
  charactersChanged = 0,
  charactersAdded = 0,
  charactersRemoved = 0,
  losses = [],
}) {
  const effects = [
    `${counted(charactersChanged, "character")} would change`,
    charactersAdded && `${charactersAdded} would be added`,
    charactersRemoved && `${charactersRemoved} would be removed`,
    ...losses.map(({ kind, count }) => `${word(kind)} would be lost (${count})`),
  ];
  return [
    h("b", {}, `${effects.filter(Boolean).join(", ")}.`),
    lines(changes.map(({ kind, path }) => line(h("code", {}, path.join(" › ")), chip(word(kind))))),
  ];
}

/** @param {Page} page @param {Scene} scene */
function obstacle({ welcome }, scene) {
  if (welcome.readOnly) return "This daemon is read-only.";
  if (!hasRole(welcome, "ROLE_DESIGNER")) return "This needs the designer role.";
  return scene.isTuned ? "" : "Nothing is tuned yet. Move a slider first.";
}

/** @param {Page} page @param {Scene} scene @param {Run} run */
export function applyCard(page, scene, run) {
  const [body, result] = [div("stack"), div("stack")];
  /** @type {import("./scene.js").Tuning | undefined} */
  let shown;

  const dryRun = () =>
    run(result, async () => {
      const { tuning } = scene; // What is applied is what the dry run saw.
      const apply = () =>
        run(result, async () => {
          await call(scene.world, "file?merge=true", tuning);
          replace(
            result,
            h("p", { class: "done", role: "status" }, `Applied to ${scene.world}.`),
            small("Put the same in your world file, or its next apply will undo this."),
          );
        });
      const applied = await call(scene.world, "file?merge=true&dry_run=true", tuning);
      replace(
        result,
        report(applied),
        div("row", button(`Apply to ${scene.world}`, apply, "primary")),
      );
    });

  function update() {
    if (shown === scene.tuning) return;
    shown = scene.tuning;
    const why = obstacle(page, scene);
    const entries = Object.entries(shown.characters ?? {}).map(
      ([name, profile]) => `\n  ${yaml(name)}: ${yaml(profile)}`,
    );
    replace(
      body,
      scene.isTuned && h("pre", { class: "wrapped" }, "characters:", entries),
      why ? small(why) : div("row", button("Dry run", dryRun)),
    );
    replace(result);
  }
  return { node: card("Apply to the live world", [body, result]), update };
}
