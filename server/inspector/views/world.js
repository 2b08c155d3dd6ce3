// A world at a glance.
import { angriestCard } from "./anger.js";
import {
  countAgain,
  countEveryone,
  isCountedSeldom,
  keepCounting,
  takeSample,
  waitMs,
} from "./census.js";
import { NAMED_POINTS, NO_LEGEND, colour, plot, signedAxis } from "../common/charts.js";
import { div, h, patch, span } from "../common/dom.js";
import { feedCard } from "../past/feed.js";
import { finderCard } from "./finder.js";
import { mapLink } from "./people.js";
import { linkTo, linkWith } from "../common/routes.js";
import {
  button,
  card,
  empty,
  failIn,
  heading,
  line,
  lines,
  slot,
  small,
} from "../common/widgets.js";
import {
  DEMEANOURS,
  MOODS,
  counted,
  duration,
  figure,
  labelled,
  moodText,
  seems,
  toneOf,
} from "../common/words.js";

const DOTS = 400;
const GROUPS_SHOWN = 200;

/**
 * A bar for each word, which links to the list of those that it counts.
 * @param {Page} page @param {"seems" | "mood"} key @param {string[]} words @param {Map<string, number>} counts
 */
function bars(page, key, words, counts) {
  const most = Math.max(1, ...counts.values());
  return words.map((each) => {
    const count = counts.get(each) ?? 0;
    const fill = h("i");
    fill.style.width = count ? `max(2px, ${(count / most) * 100}%)` : "0";
    return h(
      "a",
      {
        class: `count lists${count ? "" : " none"}`,
        href: linkTo(page.world.name, "", "", { [key]: each }),
      },
      span("", each),
      span(`track ${key === "seems" ? toneOf(each) : "plain"}`, fill),
      span("number", figure(count)),
    );
  });
}

/** @param {Page} page */
function moodsCard(page) {
  const [demeanours, moods, dots] = [div("", empty("Loading…")), div(""), small()];
  const space = plot(page.signal, "Each character's pleasure and arousal", "scatter", () => ({
    plugins: { ...NO_LEGEND, ...NAMED_POINTS },
    scales: { x: signedAxis("pleasure"), y: signedAxis("arousal") },
    /** @param {unknown} _ @param {{element: {$context: {raw: {name: string}}}}[]} hit */
    onClick: (_, [hit]) =>
      hit && (location.hash = linkTo(page.world.name, "character", hit.element.$context.raw.name)),
  }));
  /** @param {State[]} characters */
  const draw = (characters) =>
    space.draw(() => ({
      datasets: [
        {
          data: characters.map((each) => ({
            x: each.pleasure ?? 0,
            y: each.arousal ?? 0,
            name: each.name,
            label: `${labelled(each)}: ${seems(each)} (${moodText(each)})`,
          })),
          backgroundColor: characters.map((each) => `${colour(toneOf(seems(each)))}99`),
          borderWidth: 0,
          pointRadius: characters.length > 50 ? 3 : 5,
        },
      ],
    }));
  return {
    node: card(
      "Moods",
      div(
        "moods",
        div("stack", h("h3", {}, "Seems"), demeanours),
        div("stack", h("h3", {}, "Mood of the living"), moods),
        div("stack", space.node, dots),
      ),
    ),
    /** @param {Census} census @param {State[]} sample */
    show(census, sample) {
      const living = sample.filter((each) => !each.dead);
      const isSample = sample.length < census.characters;
      patch(demeanours, bars(page, "seems", DEMEANOURS, census.seems));
      patch(moods, bars(page, "mood", MOODS, census.moods));
      patch(dots, isSample && `The plot shows a sample of ${figure(living.length)}.`);
      draw(living);
    },
  };
}

/** @param {Page} page @param {Census} census */
function groupList(page, { groups, members }) {
  const size = (/** @type {string} */ name) => members.get(name) ?? 0;
  const names = [...groups.keys()].sort((a, b) => size(b) - size(a));
  const showsAll = page.params.get("groups") === "all";
  const items = names.slice(0, showsAll ? undefined : GROUPS_SHOWN).map((name) => {
    const characters = groups.get(name) ?? 0;
    const others = size(name) - characters;
    return line(
      h("a", { class: "lists", href: linkTo(page.world.name, "", "", { group: name }) }, name),
      span(
        "dim number",
        counted(characters, "character"),
        others > 0 && ` and ${counted(others, "other")}`,
        " · ",
        mapLink(page, name, "Map", ""),
      ),
    );
  });
  const more = names.length - items.length;
  return [
    div("scroll", lines(items, "This world has no groups.")),
    more > 0 &&
      small(h("a", { href: linkWith({ groups: "all" }) }, `and ${counted(more, "smaller group")}`)),
  ];
}

/** @param {Page} page @param {Census} census */
function summaryOf(page, census) {
  const dead = census.seems.get("dead");
  const parts = [
    counted(census.characters, "character"),
    dead && `${figure(dead)} dead`,
    !page.world.saved && "unsaved",
    page.welcome.readOnly && page.world.saved && "stored state, which nothing here can change",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Page} page */
export function worldView(page) {
  const [summary, pace, groups] = [div("dim", "Counting…"), small(), slot()];
  const again = button("Count again", countAgain);
  const moods = moodsCard(page);
  /** @type {Census | undefined} */
  let latest;
  const showGroups = () => latest && patch(groups, groupList(page, latest));
  page.onParams.push(showGroups);
  again.hidden = !isCountedSeldom(page);
  keepCounting(page, {
    load: async (signal) => ({
      census: await countEveryone(page, signal),
      sample: await takeSample(page, DOTS, signal),
    }),
    show({ census, sample }) {
      again.hidden = !isCountedSeldom(page);
      patch(pace, !again.hidden && `Counted at most every ${duration(waitMs(page))}`);
      patch(summary, summaryOf(page, census));
      latest = census;
      showGroups();
      moods.show(census, sample);
    },
    fail: failIn(summary),
  });
  const finder = finderCard(page);
  /** A count's list may be out of sight. @param {Event} event */
  const onclick = ({ target }) =>
    target instanceof Element &&
    target.closest("a.lists") &&
    finder.scrollIntoView({ block: "nearest" });
  return h(
    "div",
    { class: "page", onclick },
    heading(page.world.name, summary, div("row", pace, again)),
    div(
      "split",
      div("column", moods.node, finder),
      div("column", angriestCard(page), card("Groups", groups), feedCard(page)),
    ),
  );
}
