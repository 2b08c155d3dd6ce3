// Searching, filtering and ranking a world's characters, a page at a time.
import { levelChip, temperText } from "./anger.js";
import { findMatches, keepCounting } from "./census.js";
import { div, h, patch, span } from "../common/dom.js";
import { didYouMean, towardCheck, whatIs } from "../common/names.js";
import { linkTo, linkWith, setParams } from "../common/routes.js";
import {
  card,
  empty,
  field,
  form,
  meter,
  moodNote,
  nameLink,
  options,
  problem,
  seemsChip,
  signedMeter,
  slot,
  table,
} from "../common/widgets.js";
import { DEMEANOURS, MOODS, counted, figure, labelled, toneOf, word } from "../common/words.js";

const SHOWN = 100;
const TYPING_MS = 200;
const FIRST_PAGE = { after: "", before: "" };
const RANKS = [
  "anger(self)",
  "fear(self)",
  "joy(self)",
  "pleasure(self)",
  "-pleasure(self)",
  "memories(self)",
  "-opinion(self, other)",
];

/** @param {Page} page */
function requestOf(page) {
  const { search, group, seems, mood, angry, toward, where, rank, after, before } =
    Object.fromEntries(page.params);
  const tests = [
    seems === "dead" ? "not alive(self)" : seems && `alive(self) and demeanour(self) is ${seems}`,
    mood && `alive(self) and mood(self) is ${mood}`,
    where && (seems || mood ? `(${where})` : where),
  ];
  return {
    ...{ search, group, toward, after, before },
    where: tests.filter(Boolean).join(" and "),
    angry: Boolean(angry),
    rankBy: rank,
    limit: SHOWN,
  };
}

/** @param {Page} page @param {Listed[]} characters */
function resultTable(page, characters) {
  const { rank, toward, angry } = Object.fromEntries(page.params);
  /** @type {[string, (each: Listed) => Child, unknown?][]} Title, cell, and whether to hide it. */
  const all = [
    ["Name", (each) => nameLink(page, each.name, labelled(each))],
    [rank, (each) => span("number", (each.rank ?? 0).toFixed(2)), !rank],
    [`Opinion of ${toward}`, (each) => signedMeter(each.opinion), !toward],
    ["Temper", ({ grievance }) => grievance && temperText(page, grievance), !angry],
    ["Level", ({ grievance }) => grievance && levelChip(grievance), !angry],
    ["Seems", seemsChip],
    ["Mood", moodNote],
    [
      `Strongest emotion${toward ? " toward them" : ""}`,
      (each) => word(each.dominant) || span("dim", "none"),
      angry,
    ],
    ["", (each) => each.dominant && meter(each.intensity, toneOf(word(each.dominant))), angry],
  ];
  const columns = all.filter(([, , hidden]) => !hidden);
  return div(
    "scroll matches",
    table(
      columns.map(([title]) => title),
      characters.map((each) => columns.map(([, cell]) => cell(each))),
    ),
  );
}

/** @param {Matches} found */
function summary({ characters: { length }, matched, earlier }) {
  const all = counted(matched, "match", "matches");
  const [first, last] = [earlier + 1, earlier + length].map((n) => figure(n));
  return length === matched || !length ? all : `${first} to ${last} of ${all}`;
}

/** A link that leads nowhere can still hold the focus. @param {string} text @param {Record<string, string> | false} [to] */
const pageLink = (text, to) =>
  h(
    "a",
    {
      class: "button",
      "data-key": text,
      role: "link",
      href: to && linkWith({ ...FIRST_PAGE, ...to }),
      tabindex: to ? 0 : -1,
      "aria-disabled": !to && "true",
    },
    text,
  );

/** A page is named by its neighbour, so it stays put as others come and go. @param {Matches} [found] */
function pageLinks({ characters, matched, earlier } = { characters: [], matched: 0, earlier: 0 }) {
  const [first, last] = [characters[0], characters.at(-1)];
  return [
    pageLink("First", earlier > 0 && {}),
    pageLink("Previous", first && earlier > 0 && (earlier > SHOWN ? { before: first.name } : {})),
    pageLink("Next", last && earlier + characters.length < matched && { after: last.name }),
  ];
}

const firstPageLink = () => h("a", { href: linkWith(FIRST_PAGE) }, "Go to the first page");

/** What else the text of a search that found nobody may be. @param {Page} page */
async function otherReadings(page) {
  const search = page.params.get("search");
  // Text that is too long for a name is refused.
  const found = search && (await whatIs(page, search).catch(() => undefined));
  if (!found || found.kind === "character") return null;
  const [view, text] =
    found.kind === "group"
      ? [linkTo(page.world.name, "", "", { group: search }), `Show the group “${search}”`]
      : [linkTo(page.world.name, "player", search), `Look up “${search}” as a player`];
  return [
    didYouMean(found.meant, (meant) => linkTo(page.world.name, "character", meant)),
    " ",
    h("a", { href: view }, text),
  ];
}

/** The form, whose values live in the link. @param {Page} page @param {() => void} onTyping @param {() => void} onSame */
function filters(page, onTyping, onSame) {
  const inputs = {
    search: h("input", {
      type: "search",
      placeholder: "Press / to search",
      "aria-keyshortcuts": "/",
    }),
    group: h("input", { placeholder: "any" }),
    seems: h("select", {}, options([["", "any"], ...DEMEANOURS.map((each) => [each])])),
    mood: h("select", {}, options([["", "any"], ...MOODS.map((mood) => [mood])])),
    angry: h(
      "select",
      {},
      options([
        ["", "any"],
        ["1", "angry"],
      ]),
    ),
    toward: h("input", { placeholder: "e.g. p1" }),
    where: h("input", { placeholder: "e.g. fear(self) > 0.3" }),
    rank: h("input", { placeholder: "e.g. joy(self)", list: "ranks" }),
  };
  const entries = Object.entries(inputs);
  const linked = (/** @type {string} */ key) => page.params.get(key) ?? "";
  let typing = 0;
  function store() {
    clearTimeout(typing);
    typing = 0;
    if (page.signal.aborted) return;
    const values = entries.map(([key, { value }]) => [key, value.trim()]);
    if (values.every(([key, value]) => value === linked(key))) onSame();
    else setParams({ ...Object.fromEntries(values), ...FIRST_PAGE });
  }
  function restore() {
    for (const [key, input] of entries)
      if (input.value.trim() !== linked(key) && !(typing && input === inputs.search))
        input.value = linked(key);
  }
  inputs.search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(store, TYPING_MS);
    onTyping();
  });
  for (const [key, input] of entries) {
    input.name = key;
    input.addEventListener("change", store);
  }
  page.onParams.push(restore);
  restore();
  return {
    isTyping: () => typing !== 0 || inputs.search.value.trim() !== linked("search").trim(),
    node: form(
      "fields filters",
      store,
      field("Name or label", inputs.search),
      field("Group", inputs.group),
      field("Seems", inputs.seems),
      field("Mood", inputs.mood),
      field("Temper", inputs.angry),
      field("Toward", inputs.toward),
      field("Where", inputs.where),
      field("Rank by", inputs.rank),
      h("datalist", { id: "ranks" }, options(RANKS.map((rank) => [rank]))),
    ),
  };
}

/** @param {Page} page */
export function finderCard(page) {
  const [body, pager] = [
    slot(),
    h("nav", { class: "row match-pages", "aria-label": "Pages", hidden: true }),
  ];
  const status = h("small", { role: "status" });
  const fields = filters(page, clear, () => refresh());
  let isBlank = true;

  function clear() {
    isBlank = true;
    patch(status);
    patch(body, empty("Searching…"));
    patch(pager, pageLinks());
  }

  /** @param {number} examined */
  const showProgress = (examined) =>
    isBlank &&
    patch(
      body,
      empty("Searching… ", h("progress", { max: page.world.characters, value: examined })),
    );

  /** @param {AbortSignal} signal */
  async function load(signal) {
    const found = await findMatches(page, requestOf(page), signal, showProgress);
    return { found, hint: found.matched ? null : await otherReadings(page) };
  }

  /** @param {{found: Matches, hint: Child}} loaded */
  function show({ found, hint }) {
    if (fields.isTyping()) return;
    isBlank = false;
    patch(status, summary(found));
    patch(pager, pageLinks(found));
    pager.hidden = found.characters.length === found.matched;
    if (found.characters.length) patch(body, resultTable(page, found.characters));
    else if (found.matched) patch(body, empty("This page is empty now. ", firstPageLink()));
    else patch(body, empty("No character matches.", hint));
  }

  /** @param {unknown} error */
  function fail(error) {
    const isPaged = page.params.has("after") || page.params.has("before");
    isBlank = false;
    pager.hidden = true;
    patch(status);
    patch(body, problem(error), isPaged && empty(firstPageLink()));
  }

  const refresh = keepCounting(page, { load, show, fail });
  let asked = JSON.stringify(requestOf(page));
  page.onParams.push(() => {
    const before = asked;
    asked = JSON.stringify(requestOf(page));
    if (asked === before) return;
    clear();
    refresh();
  });
  return card("Characters", [fields.node, towardCheck(page), body, pager], status);
}
