// A world at a glance.
import { ask } from "./api.js";
import { NAMED_POINTS, NO_LEGEND, colour, plot, signedAxis } from "./charts.js";
import { div, h, patch, span } from "./dom.js";
import { feedCard } from "./feed.js";
import { finderCard } from "./finder.js";
import { poll } from "./pace.js";
import { mapLink } from "./people.js";
import { linkTo, linkWith } from "./routes.js";
import { coverage, glance } from "./survey.js";
import { card, failIn, heading, line, lines, meter, nameLink, slot, small } from "./widgets.js";
import { DEMEANOURS, counted, labelled, moodText, seems, toneOf } from "./words.js";

const DOTS = 400;
const GROUPS_SHOWN = 200;

/** @param {Page} page */
function moodsCard(page) {
  const aside = small("Loading…");
  const counts = plot(page.signal, "How many characters seem each way", "bar", () => ({
    indexAxis: "y",
    plugins: NO_LEGEND,
    scales: {
      x: { ticks: { precision: 0, maxTicksLimit: 6 } },
      y: { grid: { display: false }, ticks: { autoSkip: false } },
    },
  }));
  const space = plot(page.signal, "Each character's pleasure and arousal", "scatter", () => ({
    plugins: { ...NO_LEGEND, ...NAMED_POINTS },
    scales: { x: signedAxis("pleasure"), y: signedAxis("arousal") },
    /** @param {unknown} _ @param {{element: {$context: {raw: {name: string}}}}[]} hit */
    onClick: (_, [hit]) =>
      hit && (location.hash = linkTo(page.world.name, "character", hit.element.$context.raw.name)),
  }));
  /** @param {AbortSignal} signal */
  const load = async (signal) => ({
    all: await glance(page, { rankBy: "0", limit: 1 }, signal),
    some: await glance(page, { sample: DOTS, limit: 2 * DOTS }, signal),
  });
  poll(
    page.signal,
    2000,
    load,
    ({ all, some }) => {
      const characters = some.characters.filter((each) => !each.dead);
      patch(aside, coverage(all));
      counts.draw(() => ({
        labels: DEMEANOURS,
        datasets: [
          {
            data: DEMEANOURS.map((each) => all.demeanours[each] ?? 0),
            backgroundColor: DEMEANOURS.map((each) => colour(toneOf(each))),
            borderRadius: 3,
            barPercentage: 0.7,
          },
        ],
      }));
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
    },
    failIn(aside),
  );
  return card("Moods", div("pair", counts.node, space.node), aside);
}

/** @param {Page} page */
function angriestCard(page) {
  const [body, aside] = [slot(), small()];
  const request = { where: "anger(self) > 0", rankBy: "anger(self)", limit: 5 };
  poll(
    page.signal,
    2000,
    (signal) => glance(page, request, signal),
    (found) => {
      const items = found.characters.map((each) =>
        line(nameLink(page, each.name, labelled(each)), meter(each.rank, "bad")),
      );
      patch(
        body,
        lines(items, found.whole ? "Nobody is angry." : "Nobody in the sample is angry."),
      );
      const everyone = h(
        "a",
        { href: linkTo(page.world.name, "", "", { where: request.where, rank: request.rankBy }) },
        "rank everyone",
      );
      patch(aside, !found.whole && [`${coverage(found)} · `, everyone]);
    },
    failIn(body),
  );
  return card("Angriest", body, aside);
}

/** @param {Page} page */
function groupsCard(page) {
  const body = slot();
  const refresh = poll(
    page.signal,
    10000,
    () => ask(page.world.name, [{ groups: true }]),
    ({ answers }) => {
      const groups = (answers[0].groups?.groups ?? []).sort(
        (a, b) => (b.members ?? 0) - (a.members ?? 0),
      );
      const items = groups
        .slice(0, GROUPS_SHOWN)
        .map(({ name, members = 0 }) =>
          line(
            h("a", { href: linkWith({ group: name }) }, name),
            span("dim number", counted(members, "member"), " · ", mapLink(page, name, "Map", "")),
          ),
        );
      const more = groups.length - items.length;
      patch(
        body,
        div("scroll", lines(items, "This world has no groups.")),
        more > 0 && small(`and ${counted(more, "smaller group")}`),
      );
    },
    failIn(body),
  );
  page.onParams.push(refresh);
  return card("Groups", body);
}

/** @param {Page} page */
export function worldView(page) {
  const summary = div("dim");
  const describe = (/** @type {WorldInfo} */ { characters = 0, saved }) =>
    patch(
      summary,
      counted(characters, "character"),
      !saved && " · unsaved",
      page.welcome.readOnly && saved && " · stored state, which nothing here can change",
    );
  poll(page.signal, 1000, async () => page.world, describe, failIn(summary));
  return div(
    "page",
    heading(page.world.name, summary),
    div(
      "split",
      div("column", moodsCard(page), finderCard(page)),
      div("column", angriestCard(page), groupsCard(page), feedCard(page)),
    ),
  );
}
