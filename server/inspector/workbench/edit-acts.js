// Finds an act, shows what it does, and retunes it or makes another like it.
import { findActs } from "./baseline.js";
import { div, h, patch, replace, span } from "../common/dom.js";
import { valueAt, withValue } from "./keys.js";
import { adder, settingList } from "./settings.js";
import { button, failIn, field, small, table } from "../common/widgets.js";
import { counted, signed, word } from "../common/words.js";

const EMOTIONS_SHOWN = 3;
const ROLES = /** @type {const} */ ([
  ["onTarget", "its target"],
  ["onFriend", "their friend"],
  ["onStranger", "a stranger"],
]);
const READINGS = /** @type {const} */ (["opinion", "trust", "respect"]);

/** @type {[string, Omit<Setting, "path">][]} */
const KEYS = [
  ["effect", { range: [-1, 1] }],
  ["appeal", { range: [-1, 1] }],
  ["breaks", { hint: "The value by which it is wrong." }],
  ["upholds", { hint: "Or the one by which it is right." }],
  ["news", { hint: "The chance that gossip passes it on." }],
  ["danger", { hint: "The share of its harm that frightens." }],
  ["repeats", { hint: "What each repeat counts, as a share of the last." }],
  ["lasts", { hint: "The half-life of its memory, such as 30d." }],
  ["words", { isText: true }],
];

/** @param {ActOutcome} outcome */
const feels = ({ dead, levels = [] }) =>
  dead
    ? "dies"
    : levels
        .slice(0, EMOTIONS_SHOWN)
        .map(({ emotion, intensity = 0 }) => `${word(emotion)}\u00a0${intensity.toFixed(2)}`)
        .join(", ");

/** @param {PlayedAct} now @param {PlayedAct} [was] */
function outcomes(now, was = now) {
  const rows = ROLES.map(([role, label]) => [
    [label, h("small", {}, feels(now[role] ?? {}))],
    ...READINGS.map((reading) => {
      const [before, after] = [was, now].map((act) => signed(act[role]?.[reading]));
      return [span("number", after), before !== after && small(`was ${before}`)];
    }),
  ]);
  return [
    div("outcomes", table(["To", "Opinion", "Trust", "Respect"], rows)),
    small("One such deed among plain characters, and what each then thinks of its doer."),
  ];
}

/** @param {Tuner} tuner @returns {Editor} */
export function actsEditor(tuner) {
  const { baseline } = tuner;
  const search = h("input", { name: "find_act", type: "search", oninput: refresh });
  const list = h("select", { name: "found_act", size: 7, onchange: refresh });
  const name = h("input", { name: "new_act", required: true });
  const [count, title] = [small(), h("h3", {})];
  const [effects, fault, offerFault] = [div("stack"), div("stack"), div("stack")];
  const keys = settingList(tuner);
  /** Only the latest look is shown. */
  let looks = 0;
  let sought = "";

  /** @param {WorldFile} tuning */
  function withNewAct(tuning) {
    const entry = ["acts", name.value.trim()];
    if (baseline.acts.has(entry[1]) || valueAt(tuning, entry))
      throw new Error(`There is already an act called “${entry[1]}”.`);
    return withValue(tuning, entry, { like: list.value });
  }
  function findNewAct() {
    search.value = name.value.trim();
    list.value = "";
    refresh();
  }
  const chosen = div(
    "stack",
    [title, effects, keys.node],
    adder(tuner, "Make one like it", field("A new act’s name", name), withNewAct, findNewAct),
  );
  const include = () =>
    tuner.change(offerFault, (tuning) => ({
      ...tuning,
      include: [tuning.include ?? [], "standard_acts"].flat(),
    }));
  const offer = div("stack", div("row", button("Include the standard acts", include)), offerFault);

  /** @param {string} world @param {string} act */
  const play = async (world, act) =>
    (await findActs(world, { search: act, play: true })).find((found) => found.name === act);

  /** @param {PlayedAct[]} found */
  function showList(found) {
    const before = list.value;
    // These may have come with the tuning, if it includes them.
    for (const act of found)
      if (act.standard && !baseline.acts.has(act.name)) baseline.acts.set(act.name, act);
    const label = (/** @type {PlayedAct} */ { name, act }) =>
      [name, signed(Number(act?.effect ?? 0)), act?.breaks ?? act?.upholds]
        .filter(Boolean)
        .join(" · ");
    patch(
      list,
      found.map((act) => h("option", { value: act.name }, label(act))),
    );
    list.selectedIndex = Math.max(
      0,
      found.findIndex((act) => act.name === before && sought === search.value),
    );
    sought = search.value;
    patch(count, counted(found.length, "act"));
    list.hidden = chosen.hidden = !found.length;
    if (!sought) offer.hidden = found.some((act) => act.standard);
  }

  async function show() {
    const look = ++looks;
    const { startWorld, tunedWorld } = tuner.options;
    const found = await findActs(tunedWorld, { search: search.value.trim() });
    if (look !== looks) return;
    showList(found);
    const act = list.value;
    if (!act) return;
    patch(title, act);
    keys.show(KEYS.map(([key, setting]) => ({ path: ["acts", act, key], ...setting })));
    const [now, was] = [await play(tunedWorld, act), await play(startWorld, act)];
    if (look === looks) patch(effects, now && outcomes(now, was));
  }

  function refresh() {
    show().then(() => replace(fault), failIn(fault));
  }
  offer.hidden = chosen.hidden = true;
  list.setAttribute("aria-label", "Acts");
  return {
    node: div("stack", field("Find an act", search), list, count, fault, offer, chosen),
    show,
  };
}
