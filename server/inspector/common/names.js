// Telling a misspelt name from a real one, which most reads cannot: they take it for a stranger's.
import { ask } from "./api.js";
import { div, h, patch } from "./dom.js";
import { poll } from "./pace.js";
import { linkTo, linkWith } from "./routes.js";
import { empty, failIn } from "./widgets.js";
import { word } from "./words.js";

/** Its kind is "character", "group", "moved", "other" or "unknown". @param {Page} page @param {string} name */
export async function whatIs(page, name) {
  const { answers } = await ask(page.world.name, [{ lookUp: name }]);
  const found = /** @type {LookedUp} */ (answers[0].lookUp);
  return { ...found, kind: word(found.kind).replace("kind_", "") };
}

/** @param {string | undefined} meant @param {(name: string) => string} linkFor */
export const didYouMean = (meant, linkFor) =>
  meant && [" Did you mean ", h("a", { href: linkFor(meant) }, meant), "?"];

/** @param {Child[]} text */
const warning = (...text) => h("p", { class: "problem", role: "alert" }, text);

/** @param {string} name */
const unheardOf = (name) => `Nobody knows of “${name}”.`;

/** Says so for as long as the link's `toward` is nobody. @param {Page} page */
export function towardCheck(page) {
  const place = div("stack");
  async function load() {
    const name = page.params.get("toward");
    const found = name ? await whatIs(page, name) : undefined;
    if (!name || found?.kind !== "unknown") return null;
    return warning(
      unheardOf(name),
      didYouMean(found.meant, (toward) => linkWith({ toward })),
    );
  }
  page.onParams.push(poll(page.signal, 2000, load, (said) => patch(place, said), failIn(place)));
  return place;
}

/**
 * What to say on the page of a name that is no character's; null if it is one after all.
 * @param {Page} page @param {boolean} mayLeave For the page of the group or the player of that name.
 */
export async function notACharacter(page, mayLeave) {
  const [world, name] = [page.world.name, page.name];
  const { kind, meant, movedTo = "" } = await whatIs(page, name);
  const elsewhere =
    (kind === "group" && linkTo(world, "", "", { group: name })) ||
    (kind === "other" && linkTo(world, "player", name));
  if (elsewhere && mayLeave && !page.signal.aborted) {
    location.replace(elsewhere);
    return empty("Loading…");
  }
  if (kind === "moved")
    return warning(
      `“${name}” has moved to `,
      h("a", { href: linkTo(movedTo, "character", name) }, movedTo),
      ".",
    );
  if (kind === "character") return null;
  if (kind !== "unknown") return warning(`“${name}” is no longer a character here.`);
  const params = Object.fromEntries(page.params);
  return [
    warning(
      unheardOf(name),
      didYouMean(meant, (other) => linkTo(world, "character", other, params)),
    ),
    div(
      "row",
      h(
        "a",
        { class: "button", href: linkTo(world, "", "", { search: name }) },
        "Search names and labels",
      ),
      h("a", { class: "button", href: linkTo(world, "player", name) }, "Open as a player"),
    ),
  ];
}
