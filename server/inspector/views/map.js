// The ties and opinions around a character, a player or a group.
import { circleAround } from "./circle.js";
import { div, h, patch, span } from "../common/dom.js";
import { graph } from "./graph.js";
import { poll } from "../common/pace.js";
import { askAll, mapLink, ownLabel, pageOf, particulars } from "./people.js";
import { linkTo } from "../common/routes.js";
import {
  card,
  chip,
  empty,
  failIn,
  field,
  form,
  heading,
  line,
  lines,
  notice,
  signedMeter,
  slot,
  small,
  submit,
  table,
} from "../common/widgets.js";
import { counted, figure } from "../common/words.js";

const GROUPS_OFFERED = 24;

/** @param {Page} page @param {Introduction} who */
const person = (page, who) => [
  h("a", { class: "unmarked", href: pageOf(page, who) }, who.name),
  particulars(who),
];

/** @param {Pair} pair */
function tieText([a, b]) {
  const is = a.who.dead || b.who.dead ? "was" : "is";
  if (a.tie) return `${b.who.name} ${is} ${a.who.name}’s ${a.tie}`;
  if (b.tie) return `${a.who.name} ${is} ${b.who.name}’s ${b.tie}`;
  const [inner, outer] = a.member ? [a, b] : [b, a];
  return inner.member && `${inner.who.name} ${is} in ${outer.who.name}`;
}

/** A character's leads to its causes. @param {Page} page @param {PairSide} side @param {PairSide} other */
function opinionCell(page, { who, opinion }, other) {
  if (opinion === undefined) return span("dim", "–");
  const href = linkTo(page.world.name, "character", who.name, { toward: other.who.name });
  const title = `Why ${who.name} ${who.dead ? "thought" : "thinks"} so of ${other.who.name}`;
  return who.character ? h("a", { href, title }, signedMeter(opinion)) : signedMeter(opinion);
}

/** @param {Page} page @param {Circle} circle */
function tables(page, { centre, pairs }) {
  const cells = (/** @type {Pair} */ [a, b]) => [
    tieText([a, b]),
    opinionCell(page, a, b),
    opinionCell(page, b, a),
  ];
  const spokes = pairs
    .filter(([a]) => a.who === centre)
    .map(([a, b]) => [person(page, b.who), ...cells([a, b]), mapLink(page, b.who.name, "Map", "")]);
  const rim = pairs
    .filter(([a]) => a.who !== centre)
    .map(([a, b]) => [person(page, a.who), person(page, b.who), ...cells([a, b])]);
  return {
    spokes: spokes.length
      ? table(["Who", "Tie", "Opinion of them", "Their opinion", "Centre"], spokes)
      : empty("Nobody."),
    rim: rim.length
      ? table(["First", "Second", "Tie", "First of second", "Second of first"], rim)
      : empty("They have no ties or opinions of their own among them."),
  };
}

/** @param {Share[]} shares */
function leftOut(shares) {
  const items = shares
    .filter(({ drawn, all }) => drawn < all)
    .map(({ what, drawn, all, link }) => {
      const text = `${figure(all - drawn)} of the ${figure(all)} ${what}`;
      return link ? h("a", { href: link }, text) : text;
    });
  return lines(items, "Nobody is left out.");
}

/** @param {string} classes @param {string} text */
const key = (classes, text) => span("key", h("i", { class: classes }), text);

const legend = () =>
  div(
    "map-legend",
    key("likes good", "thinks well of"),
    key("dislikes bad", "thinks ill of"),
    key("tie", "tie"),
    key("member", "member"),
    key("character", "character"),
    key("player", "player"),
    key("group", "group"),
    span("key", "† dead"),
    span(
      "key",
      "The thicker an arrow, the stronger. A group’s is the mean of its living characters.",
    ),
  );

/** @param {Page} page @param {Circle} circle */
function summaryOf(page, { centre, pairs }) {
  const { name, character, group, dead, members = 0, groups = [] } = centre;
  const isKnown = pairs.some((pair) =>
    pair.some((side) => side.opinion || side.tie || side.member),
  );
  const kind = group
    ? `a group of ${counted(members, "member")}`
    : character
      ? "a character"
      : "a player";
  if (!character && !group && !isKnown && !dead && !centre.label)
    return h(
      "p",
      { class: "problem" },
      `No character or group is called “${name}”, and nobody has a tie to that name or an opinion of it.`,
    );
  return div(
    "row",
    ownLabel(centre) && h("strong", {}, ownLabel(centre)),
    dead && chip("dead"),
    span("dim", dead ? `was ${kind}` : kind),
    groups.map((each) => mapLink(page, each, each, "chip")),
  );
}

/** @param {Page} page */
function chooser(page) {
  const input = h("input", { name: "centre", required: true });
  const open = () => location.assign(linkTo(page.world.name, "map", input.value.trim()));
  const groups = slot();
  poll(
    page.signal,
    10000,
    () => askAll(page, [{ groups: true }]),
    ([answer]) => {
      const all = (answer.groups?.groups ?? []).sort((a, b) => (b.members ?? 0) - (a.members ?? 0));
      const items = all
        .slice(0, GROUPS_OFFERED)
        .map(({ name, members = 0 }) =>
          line(mapLink(page, name, name, ""), span("dim number", counted(members, "member"))),
        );
      const more = all.length - items.length;
      patch(groups, lines(items), more > 0 && small(`and ${counted(more, "smaller group")}`));
    },
    failIn(groups),
  );
  return notice(
    "Whose map?",
    form("stack", open, field("A character, a player or a group", input), submit("Show")),
    groups,
  );
}

/** @param {Page} page */
export function mapView(page) {
  if (!page.name) return chooser(page);
  const [summary, omitted, around, between] = Array.from({ length: 4 }, slot);
  const [picture, actions] = [graph(page), div("row")];
  poll(
    page.signal,
    2000,
    (signal) => circleAround(page, signal),
    (circle) => {
      const { spokes, rim } = tables(page, circle);
      const open = circle.centre.group ? "List the members" : "Open their page";
      patch(summary, summaryOf(page, circle));
      patch(actions, h("a", { class: "button", href: pageOf(page, circle.centre) }, open));
      patch(omitted, leftOut(circle.shares));
      patch(around, spokes);
      patch(between, rim);
      picture.show(circle);
    },
    failIn(summary),
  );
  const hint = small("Choose a name to centre on it, or the centre to open it.");
  return div(
    "page people",
    heading(page.name, summary, actions),
    div(
      "split",
      card("Map", picture.node, hint),
      div("column", card("Left out", omitted), card("Key", legend())),
    ),
    card("Around the centre", around),
    card("Among the others", between, small("A stranger’s opinion is not shown.")),
  );
}
