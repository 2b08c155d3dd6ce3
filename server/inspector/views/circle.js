// Chooses whom a map shows around a name, and asks how they stand toward each other.
import { findMatches } from "./census.js";
import { LISTED_MAX, askAll, introduce } from "./people.js";
import { linkTo } from "../common/routes.js";
import { literal } from "../common/words.js";

// More than about 20 names cannot be read. These are the most that each source gives.
const TIED = 8;
const HELD = 5;
const HOLDERS = 6;
const LEADERS = 8;
const OUTSIDERS = 5;
const GROUPS = 6;
const SIDE_OPINIONS = 12;

// Some probes are in capitals here, since a world's output may take their usual names.

/** @param {Page} page @param {string[]} expressions */
async function evaluate(page, expressions) {
  const questions = expressions.map((expression) => ({ expression }));
  return (await askAll(page, questions)).map(({ value }) => value ?? {});
}

/** @param {Introduction} who */
const namesNear = ({ ties = [], opinions = [] }) => [
  ...ties.map(({ to }) => to),
  ...opinions
    .map(({ of }) => of)
    .filter((of) => !ties.some(({ to }) => to === of))
    .slice(0, HELD),
];

/**
 * The characters with an opinion of the name. Strangers who all think the same are drawn only if
 * there is room for all, since any few would say no more than their group's node does.
 * @param {Page} page @param {Introduction} centre @param {AbortSignal} signal
 */
async function holdersOf(page, { name, character }, signal) {
  const where = "opinion(self, other) != 0";
  const rankBy = "abs(opinion(self, other)) + If(Familiarity(self, other) > 0, 2, 0)";
  const request = { toward: name, where, rankBy, limit: HOLDERS + TIED + HELD + 1 };
  const found = await findMatches(page, request, signal);
  const itself = literal(name);
  const [own] = await evaluate(page, character ? [`opinion(${itself}, ${itself})`] : []);
  const all = found.matched - Number(Boolean(own?.number));
  /** @param {State} holder */
  const standsOut = ({ rank = 0 }) =>
    rank >= 2 || found.characters.filter((each) => each.rank === rank).length === 1;
  const names = found.characters
    .filter((each) => each.name !== name && (all <= HOLDERS || standsOut(each)))
    .map((each) => each.name);
  const opinion = `opinion(self, ${itself})`;
  const link = linkTo(page.world.name, "", "", {
    where: `${opinion} != 0`,
    rank: `abs(${opinion})`,
  });
  return { names, all, link };
}

/** The world's groups: the centre's own, and then the largest. @param {Page} page @param {Introduction} centre */
async function groupsAround(page, { name, groups: own = [] }) {
  const [answer] = await askAll(page, [{ groups: true }]);
  const isOwn = (/** @type {{name: string}} */ group) => Number(own.includes(group.name));
  return (answer.groups?.groups ?? [])
    .filter((group) => group.name !== name)
    .sort((a, b) => isOwn(b) - isOwn(a) || (b.members ?? 0) - (a.members ?? 0))
    .map((group) => group.name);
}

/** Those outside a group who matter most to its leading members. @param {Page} page @param {Introduction} centre */
async function outsidersOf(page, { name, leaders = [] }) {
  const near = (await introduce(page, leaders, OUTSIDERS)).flatMap((each) => namesNear(each));
  const people = await introduce(page, [...new Set(near)]);
  const outside = people.filter((who) => !who.group && !who.groups?.includes(name));
  return outside.slice(0, OUTSIDERS).map((who) => who.name);
}

/**
 * Fills in one side of a pair. Away from the centre only personal opinions count, or a group whose
 * members all like each other would be a tangle.
 * @param {PairSide} side @param {Introduction} other @param {boolean} atCentre
 * @returns {[string, (value: Value) => void][]} Each an expression, and what takes its value.
 */
function readings(side, other, atCentre) {
  const { who } = side;
  const both = `${literal(who.name)}, ${literal(other.name)}`;
  side.member = atCentre && who.groups?.includes(other.name);
  side.tie = who.ties?.find(({ to }) => to === other.name)?.kind;
  /** @param {Value} value */
  const setOpinion = ({ number = 0 }) =>
    void (side.opinion = atCentre ? number : number || undefined);
  /** @param {Value} value */
  const setTie = ({ word }) => void (side.tie = word === "none" ? undefined : word);
  if (who.group) return [[`opinion(${both})`, setOpinion]];
  if (!who.character) return [];
  return [
    [
      atCentre ? `opinion(${both})` : `If(Familiarity(${both}) > 0, opinion(${both}), 0)`,
      setOpinion,
    ],
    [`Tie(${both})`, setTie],
  ];
}

/** @param {Pair} pair */
const strength = ([a, b]) => Math.max(Math.abs(a.opinion ?? 0), Math.abs(b.opinion ?? 0));

/** @param {Pair} pair */
const isTied = ([a, b]) => Boolean(a.tie || b.tie);

/** @param {Page} page @param {Introduction} centre @param {Introduction[]} others */
async function pairsAmong(page, centre, others) {
  /** @type {(a: Introduction, b: Introduction) => Pair} */
  const pairOf = (a, b) => [{ who: a }, { who: b }];
  const spokes = others.map((other) => pairOf(centre, other));
  const rim = others
    .flatMap((a, i) => others.slice(i + 1).map((b) => pairOf(a, b)))
    .filter(
      (pair) =>
        !pair.some(({ who }) => who.group) || (centre.group && pair.every(({ who }) => who.group)),
    );
  const asked = [...spokes, ...rim].flatMap(([a, b]) => [
    ...readings(a, b.who, a.who === centre),
    ...readings(b, a.who, a.who === centre),
  ]);
  const values = await evaluate(
    page,
    asked.map(([expression]) => expression),
  );
  asked.forEach(([, take], i) => take(values[i]));
  const untied = rim.filter((pair) => !isTied(pair) && strength(pair));
  untied.sort((a, b) => strength(b) - strength(a));
  return { spokes, tied: rim.filter(isTied), untied };
}

/** @param {Page} page @param {AbortSignal} signal @returns {Promise<Circle>} */
export async function circleAround(page, signal) {
  const [centre] = await introduce(page, [page.name], LISTED_MAX);
  const { name, group, ties = [] } = centre;
  const leaders = centre.leaders?.slice(0, LEADERS) ?? [];
  const groups = await groupsAround(page, centre);
  const holders = group ? undefined : await holdersOf(page, centre, signal);
  const chosen = group
    ? [...leaders, ...(await outsidersOf(page, { name, leaders }))]
    : namesNear({ ...centre, ties: ties.slice(0, TIED) });
  const room = centre.character ? HOLDERS : HOLDERS + HELD;
  chosen.push(...(holders?.names ?? []).filter((each) => !chosen.includes(each)).slice(0, room));
  const others = await introduce(page, [...new Set([...chosen, ...groups.slice(0, GROUPS)])]);
  const { spokes, tied, untied } = await pairsAmong(page, centre, others);

  /** @param {(pair: Pair) => unknown} holds */
  const count = (holds) => spokes.filter(holds).length;
  const [ownPage, world] = [linkTo(page.world.name, "character", name), linkTo(page.world.name)];
  const listed = new Set(centre.opinions?.map(({ of }) => of));
  /** @type {Share[]} */
  const shares = [
    {
      what: "members",
      drawn: count(([, other]) => other.member),
      all: centre.members ?? 0,
      link: linkTo(page.world.name, "", "", { group: name }),
    },
    {
      what: "ties",
      drawn: count(isTied),
      all: centre.tieCount ?? 0,
      link: centre.character ? ownPage : undefined,
    },
    {
      what: `opinions that ${name} ${centre.dead ? "held" : "holds"}`,
      drawn: count(([own, other]) => listed.has(other.who.name) || (own.tie && own.opinion)),
      all: centre.opinionCount ?? 0,
      link: ownPage,
    },
    {
      what: `characters with an opinion of ${name}`,
      drawn: count(([, other]) => other.who.character && other.opinion),
      all: holders?.all ?? 0,
      link: holders?.link,
    },
    {
      what: "groups",
      drawn: count(([, other]) => other.who.group),
      all: groups.length,
      link: world,
    },
    {
      what: "pairs of the others with an opinion but no tie",
      drawn: Math.min(untied.length, SIDE_OPINIONS),
      all: untied.length,
    },
  ];
  return { centre, others, pairs: [...spokes, ...tied, ...untied.slice(0, SIDE_OPINIONS)], shares };
}
