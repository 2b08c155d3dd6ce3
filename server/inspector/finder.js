// Searching, filtering and ranking a world's characters.
import { div, h, patch, span } from "./dom.js";
import { poll } from "./pace.js";
import { linkTo, setParams } from "./routes.js";
import { SAMPLE, isLarge, scan } from "./survey.js";
import {
  button,
  card,
  empty,
  failIn,
  field,
  form,
  meter,
  moodNote,
  nameLink,
  options,
  seemsChip,
  slot,
  table,
} from "./widgets.js";
import { DEMEANOURS, MOODS, counted, labelled, toneOf, word } from "./words.js";

const SHOWN = 100;
const TYPING_MS = 200;
const NEVER_MS = 2 ** 31 - 1; // The longest that a timer can wait.
const RANKS = [
  "anger(self)",
  "fear(self)",
  "joy(self)",
  "pleasure(self)",
  "-pleasure(self)",
  "memories(self)",
];

/** @param {Page} page @returns {ListRequest} */
function requestOf(page) {
  const { search, group, seems, mood, where, rank } = Object.fromEntries(page.params);
  const tests = [
    seems === "dead" ? "not alive(self)" : seems && `alive(self) and demeanour(self) is ${seems}`,
    mood && `mood(self) is ${mood}`,
    where && (seems || mood ? `(${where})` : where),
  ];
  return {
    search,
    group,
    where: tests.filter(Boolean).join(" and ") || "true",
    rankBy: rank,
    limit: rank || isLarge(page) ? SHOWN : 2 * SAMPLE,
  };
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {State} a @param {State} b */
const mostStirred = (a, b) => (b.intensity ?? 0) - (a.intensity ?? 0) || byName(a.name, b.name);

/** @param {Page} page @param {State[]} characters */
function resultTable(page, characters) {
  const rank = page.params.get("rank");
  const sorted = rank ? characters : [...characters].sort(mostStirred).slice(0, SHOWN);
  const rows = sorted.map((each) => [
    nameLink(page, each.name, labelled(each)),
    seemsChip(each),
    moodNote(each),
    word(each.dominant) || span("dim", "none"),
    each.dominant && meter(each.intensity, toneOf(word(each.dominant))),
    ...(rank ? [span("number", (each.rank ?? 0).toFixed(2))] : []),
  ]);
  return div(
    "scroll",
    table(["Name", "Seems", "Mood", "Strongest emotion", "", ...(rank ? [rank] : [])], rows),
  );
}

/** @param {Page} page @param {import("./survey.js").Survey} found */
function summary(page, { characters, matched, whole }) {
  if (!whole) return `the first ${characters.length} found; there may be more`;
  const all = counted(matched, "match", "matches");
  return matched <= SHOWN ? all : `${page.params.has("rank") ? "the top " : ""}${SHOWN} of ${all}`;
}

/** The form, whose values live in the link. @param {Page} page */
function filters(page) {
  const inputs = {
    search: h("input", {
      type: "search",
      placeholder: "Press / to search",
      "aria-keyshortcuts": "/",
    }),
    group: h("input", { placeholder: "any" }),
    seems: h("select", {}, options([["", "any"], ...DEMEANOURS.map((each) => [each])])),
    mood: h("select", {}, options([["", "any"], ...MOODS.map((mood) => [mood])])),
    where: h("input", { placeholder: "e.g. fear(self) > 0.3" }),
    rank: h("input", { placeholder: "e.g. joy(self)", list: "ranks" }),
  };
  const entries = Object.entries(inputs);
  const store = () =>
    page.signal.aborted ||
    setParams(Object.fromEntries(entries.map(([key, { value }]) => [key, value.trim()])));
  const restore = () =>
    entries.forEach(
      ([key, input]) =>
        input === document.activeElement || (input.value = page.params.get(key) ?? ""),
    );
  let typing = 0;
  inputs.search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(store, TYPING_MS);
  });
  for (const [key, input] of entries) {
    input.name = key;
    input.addEventListener("change", store);
  }
  page.onParams.push(restore);
  restore();
  return form(
    "fields",
    store,
    field("Name", inputs.search),
    field("Group", inputs.group),
    field("Seems", inputs.seems),
    field("Mood", inputs.mood),
    field("Where", inputs.where),
    field("Rank by", inputs.rank),
    h("datalist", { id: "ranks" }, options(RANKS.map((rank) => [rank]))),
  );
}

/** @param {Page} page */
export function finderCard(page) {
  const body = slot();
  const status = h("small", { role: "status" });

  /** @param {import("./survey.js").Survey} found */
  function showProgress({ characters, examined }) {
    if (!isLarge(page)) return;
    patch(
      status,
      h("progress", { max: page.world.characters, value: examined }),
      ` ${examined.toLocaleString("en")} examined`,
    );
    patch(body, characters.length ? resultTable(page, characters) : empty("Searching…"));
  }

  /** @param {import("./survey.js").Survey} found */
  function show(found) {
    const search = page.params.get("search");
    const asPlayer =
      search &&
      h(
        "a",
        { href: linkTo(page.world.name, "player", search) },
        `Look up “${search}” as a player`,
      );
    patch(status, summary(page, found));
    patch(
      body,
      found.characters.length
        ? resultTable(page, found.characters)
        : empty("No character matches. ", asPlayer),
    );
  }

  // A large world is scanned only when asked.
  const load = (/** @type {AbortSignal} */ signal) =>
    scan(page.world.name, requestOf(page), signal, showProgress);
  const refresh = poll(page.signal, isLarge(page) ? NEVER_MS : 2000, load, show, (error) => {
    patch(status);
    failIn(body)(error);
  });
  page.onParams.push(refresh);
  return card(
    "Characters",
    [filters(page), body],
    div("row", status, isLarge(page) && button("Refresh", refresh, "quiet")),
  );
}
