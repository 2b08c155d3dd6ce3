// Who a name is, and the links that lead to it.
import { ask } from "../common/api.js";
import { h, span } from "../common/dom.js";
import { poll } from "../common/pace.js";
import { linkTo } from "../common/routes.js";
import { chip } from "../common/widgets.js";
import { counted } from "../common/words.js";

/** The longest list of relations that the daemon gives. */
export const LISTED_MAX = 1024;

/** Throws if any question fails. @param {Page} page @param {object[]} questions @param {object} [options] */
export async function askAll(page, questions, options) {
  if (!questions.length) return [];
  const { answers } = await ask(page.world.name, questions, options);
  const failed = answers.find((answer) => answer.error);
  if (failed) throw new Error(failed.error?.message);
  return answers;
}

/** @param {Page} page @param {string[]} names @param {number} limit For each list of relations. */
export async function introduce(page, names, limit = 0) {
  const questions = names.map((name) => ({ introduce: { name, limit } }));
  const answers = await askAll(page, questions);
  return answers.map((answer) => /** @type {Introduction} */ (answer.introduction));
}

/** @param {Page} page @param {Introduction} who */
export function pageOf({ world }, { name, character, group }) {
  if (group) return linkTo(world.name, "", "", { group: name });
  return linkTo(world.name, character ? "character" : "player", name);
}

/** @param {Page} page @param {string} name */
export const mapLink = (page, name, text = "Map", classes = "button") =>
  h(
    "a",
    { class: classes, href: linkTo(page.world.name, "map", name), "aria-label": `Map of ${name}` },
    text,
  );

/** Its label, unless that only repeats its name. @param {Introduction} who */
export const ownLabel = ({ name, label = "" }) =>
  label.toLowerCase() === name.toLowerCase() ? "" : label;

/** What goes after a name. @param {Introduction} who */
export const particulars = (who) => [
  ownLabel(who) && span("dim", ` ${ownLabel(who)}`),
  who.group && span("dim", ` · group of ${counted(who.members ?? 0, "member")}`),
  who.dead && [" ", chip("dead")],
];

/**
 * Puts a dagger after each link to someone who is dead, in whatever view. It does so by a style
 * sheet, since the views redraw their links when they please.
 * @param {Page} page
 */
export function markTheDead(page) {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  page.signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
  });
  /** @type {Map<string, boolean | undefined>} */
  const isDead = new Map();
  async function load() {
    const links = [...document.querySelectorAll("main a:not(.button, .line, .unmarked, svg *)")];
    const named = links.flatMap((link) => {
      const href = link.getAttribute("href") ?? "";
      const name = decodeURIComponent(
        /^#\/[^/]+\/(?:character|player)\/([^?]+)/.exec(href)?.[1] ?? "",
      );
      return name && link.textContent?.startsWith(name) ? [{ href, name }] : [];
    });
    if (page.at === undefined) isDead.clear(); // The past does not change.
    const unknown = new Set(named.map(({ name }) => name).filter((name) => !isDead.has(name)));
    for (const { name, dead } of await introduce(page, [...unknown])) isDead.set(name, dead);
    return new Set(named.filter(({ name }) => isDead.get(name)).map(({ href }) => href));
  }
  /** @param {Set<string>} hrefs */
  function show(hrefs) {
    const any = [...hrefs].map((href) => `[href="${CSS.escape(href)}"]`).join();
    sheet.replaceSync(
      `main a:is(${any}):not(.button, .line, .unmarked)::after { content: "\\a0†" / " (dead)" }`,
    );
  }
  // A signal of its own, since links keep appearing in a view that stands still.
  poll(AbortSignal.any([page.signal]), 1000, load, show, () => show(new Set()));
}
