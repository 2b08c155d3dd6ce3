// A character's ties, and what it thinks of each of those that it knows.
import { div, h, patch, span } from "../common/dom.js";
import { poll } from "../common/pace.js";
import { LISTED_MAX, askAll, introduce, mapLink, pageOf, particulars } from "./people.js";
import { linkTo, linkWith } from "../common/routes.js";
import {
  failIn,
  joined,
  line,
  lines,
  meter,
  opener,
  reasonList,
  signedMeter,
  slot,
  small,
} from "../common/widgets.js";
import { figure, signed } from "../common/words.js";

const LISTED = 16;
/** @type {Reading[]} */
const READINGS = ["trust", "respect", "attraction", "attachment", "familiarity"];

/** @param {Reading} reading */
const isSigned = (reading) => reading !== "attachment" && reading !== "familiarity";

/** @param {Page} page */
const limitOf = ({ params }) =>
  Math.min(Math.max(Math.floor(Number(params.get("listed"))) || 0, LISTED), LISTED_MAX);

/** @param {Page} page */
async function load(page) {
  const [who, toward] = [page.name, page.params.get("toward")];
  const [self] = await introduce(page, [who], limitOf(page));
  const { ties = [], opinions = [] } = self;
  const held = self.character ? opinions.map(({ of }) => of) : [];
  if (self.character && toward && !held.includes(toward)) held.unshift(toward);
  const opened = self.character && toward ? [{ why: who, toward }] : [];
  const [people, answers] = await Promise.all([
    introduce(page, [...held, ...ties.map(({ to }) => to)]),
    askAll(page, [...held.map((name) => ({ who, toward: name })), ...opened]),
  ]);
  return {
    self,
    views: held.map((_, i) => ({ of: people[i], state: /** @type {State} */ (answers[i].state) })),
    tied: ties.map(({ kind }, i) => ({ kind, to: people[held.length + i] })),
    why: answers[held.length]?.why,
  };
}

/** Says that a list is cut, if it is. @param {Page} page @param {number} all @param {string} which */
function remainder(page, all, which) {
  const limit = limitOf(page);
  const more = h("a", { href: linkWith({ listed: String(limit * 4) }) }, "Show more");
  return (
    all > limit &&
    small(`These are the ${figure(limit)} ${which} of ${figure(all)}. `, limit < LISTED_MAX && more)
  );
}

/** What lies behind one opinion. @param {Page} page @param {Why} why @param {Introduction} of */
function explanation(page, why, of) {
  const readings = READINGS.filter((reading) => why[reading]).map((reading) => [
    h("h3", {}, reading),
    reasonList(why[reading], signedMeter),
  ]);
  return [
    h("h3", {}, "Opinion"),
    reasonList(why.opinion, signedMeter, "Nothing for or against."),
    readings,
    why.threat && [h("h3", {}, "Threat"), reasonList(why.threat, (part) => meter(part, "bad"))],
    why.feelings && [h("h3", {}, "Feelings"), reasonList(why.feelings, meter)],
    why.anger && [h("h3", {}, "Temper"), reasonList(why.anger, () => null)],
    small(
      joined(
        [
          h("a", { href: pageOf(page, of) }, `Open ${of.name}`),
          mapLink(page, of.name, "Map", ""),
          of.character &&
            h("a", { href: linkTo(page.world.name, "player", of.name) }, "What everyone thinks"),
        ].filter(Boolean),
        " · ",
      ),
    ),
  ];
}

/** @param {Introduction} of @param {Relationship} relationship @param {boolean} past */
function standing(of, { tie, stage = "", ...amounts }, past) {
  const amount = (/** @type {Reading} */ reading) =>
    isSigned(reading) ? signed(amounts[reading]) : (amounts[reading] ?? 0).toFixed(2);
  return [
    h("b", {}, of.name),
    particulars(of),
    tie && span("dim", ` · ${past ? "was " : ""}${tie}`),
    h(
      "small",
      { class: "readings" },
      span("", `stage ${stage}`),
      READINGS.map((reading) => [" ", span("number", `${reading} ${amount(reading)}`)]),
    ),
  ];
}

/** The bodies of two cards. @param {Page} page */
export function relations(page) {
  const [ties, opinions] = [slot(), slot()];
  const refresh = poll(
    page.signal,
    1000,
    () => load(page),
    ({ self, views, tied, why }) => {
      const toward = page.params.get("toward");
      const rows = views.map(({ of, state }) =>
        opener(
          "toward",
          of.name,
          standing(of, state.relationship ?? {}, Boolean(self.dead || of.dead)),
          signedMeter(state.opinion),
          of.name === toward && why && explanation(page, why, of),
        ),
      );
      patch(
        opinions,
        self.dead && small(`What ${self.name} thought of others.`),
        lines(rows, self.dead ? "Had no opinion of anyone." : "No opinion of anyone yet."),
        remainder(page, self.opinionCount ?? 0, "strongest"),
      );
      const kin = tied.map(({ kind, to }) =>
        line(
          [h("a", { class: "unmarked", href: pageOf(page, to) }, to.name), particulars(to)],
          h(
            "a",
            { href: linkWith({ toward: to.name }) },
            self.dead || to.dead ? `was ${kind}` : kind,
          ),
        ),
      );
      patch(
        ties,
        div("scroll", lines(kin, self.dead ? "Had no ties." : "No ties.")),
        remainder(page, self.tieCount ?? 0, "closest"),
      );
    },
    failIn(opinions),
  );
  page.onParams.push(refresh);
  return { ties, opinions };
}
