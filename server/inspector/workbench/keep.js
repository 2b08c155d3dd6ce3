// Keeping what a sandbox found: in the live world, in a world file, or as a story.
import { hasRole, toYaml } from "../common/api.js";
import { applyCard, previewedFile } from "./apply.js";
import { div, h, replace } from "../common/dom.js";
import { isSame } from "./keys.js";
import { button, card, failIn, field, form, small } from "../common/widgets.js";
import { changedEntries } from "./world-file.js";

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} title */
const fileName = (title) =>
  `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join("-") ?? "scene"
  }.yaml`;

/** An action that shows its outcome, and ignores clicks meanwhile. @param {Element} place @param {() => Promise<Child>} task */
function showingIn(place, task) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    await task().then((outcome) => replace(place, outcome), failIn(place));
    isBusy = false;
  };
}

/** @param {KeepOptions} options */
function storyCard(options) {
  const value = `A scene in ${options.page.world.name}`;
  const title = h("input", { name: "title", required: true, value });
  const result = div("stack");
  const save = showingIn(result, async () => {
    const [name, text] = [fileName(title.value), await options.story(title.value)];
    download(name, text);
    return [
      small("Run it with ", h("code", {}, `affect test ${name}`)),
      h("pre", { tabindex: 0 }, text.split("\nworld:\n")[0]),
    ];
  });
  return card("Save as a story", [
    form("stack", save, field("Title", title), div("row", h("button", {}, "Save story"))),
    result,
  ]);
}

/** @param {KeepOptions} options */
function fileCard(options) {
  const result = div("stack");
  const save = showingIn(result, async () => {
    const { file } = await previewedFile(options);
    const name = fileName(options.page.world.name);
    // JSON is YAML too, and serves for a world that is too large to send.
    const text = await toYaml(file).catch((error) => {
      if (error.code !== "CODE_LIMIT") throw error;
      return JSON.stringify(file, null, 1);
    });
    download(name, text);
    return small(
      ["Load it with ", h("code", {}, `affect apply ${name}`), ". "],
      "It has the characters of any cast list, and no comments.",
    );
  });
  const showEntries = showingIn(result, async () => {
    const { tuning } = options;
    const entries = changedEntries((await previewedFile(options)).file, tuning);
    if (!Object.keys(entries).length) return small("Nothing is changed yet.");
    const text = await toYaml(entries);
    const shown = h("pre", { class: "wrapped", tabindex: 0 }, text);
    // The clipboard is there only over HTTPS or on loopback.
    const copy = () => {
      getSelection()?.selectAllChildren(shown);
      navigator.clipboard?.writeText(text).catch(() => {});
    };
    if (tuning !== options.tuning) return null;
    return [
      shown,
      div("row", button("Copy", copy)),
      small(
        "Each entry is whole. Put it in place of the one of that name in your file, or add it there. ",
        "characters" in entries && "If a cast list has that character, delete its row.",
      ),
    ];
  });
  const body = hasRole(options.page.welcome, "ROLE_DESIGNER")
    ? [
        div(
          "row",
          button("Download the world file", save),
          button("Show the changed entries", showEntries),
        ),
        result,
      ]
    : small("This needs the designer role.");
  return { node: card("Your world file", body), reset: () => replace(result) };
}

/** @param {KeepOptions} given @returns {Panel<KeepOptions>} */
export function keepPanel(given) {
  const options = { ...given };
  const [live, file] = [applyCard(options), fileCard(options)];
  return {
    node: div("pair", live.node, div("column", file.node, storyCard(options))),
    update({ tuning = options.tuning, ...rest } = {}) {
      Object.assign(options, rest);
      if (isSame(tuning, options.tuning)) return;
      options.tuning = tuning;
      live.reset();
      file.reset();
    },
  };
}
