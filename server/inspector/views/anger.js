// Who is angry at whom. The world's page and a character's show the daemon's answer in one way.
import { ask } from "../common/api.js";
import { findMatches, keepCounting } from "./census.js";
import { div, h, patch } from "../common/dom.js";
import { poll } from "../common/pace.js";
import { linkTo, linkWith } from "../common/routes.js";
import { card, chip, failIn, line, lines, nameLink, slot, small } from "../common/widgets.js";
import { counted, figure, labelled, word } from "../common/words.js";

const ANGRIEST = 5;
const GRIEVANCES = 8;
const GRIEVANCES_MAX = 16384;
const LEVELS = [
  "nothing",
  "sarcasm",
  "cold shoulder",
  "blame",
  "shouting",
  "threats",
  "intimidation",
  "violence",
  "rage",
];

/** Such as "angry toward p1". @param {Page} page @param {Grievance} grievance */
export function temperText(page, { toward, anger, felt }) {
  const temper = word(anger.temper);
  const how =
    temper !== "calm" ? temper.replace("_", "-") : felt ? "feels anger" : "holds a grudge";
  return [how, " toward ", toward ? nameLink(page, toward) : "nobody in particular"];
}

/** @param {Grievance} grievance */
function details({ anger: { level = 0, shown = 0, held = 0, grudge }, felt }) {
  const parts = [
    shown !== level && `shows ${LEVELS[shown]}`,
    felt && `feeling ${felt.toFixed(2)}`,
    held >= 1 && `${Math.round(held)} of 100 held`,
    grudge && `grudge: ${word(grudge)}`,
  ];
  return small(parts.filter(Boolean).join(" · "));
}

/** @param {Grievance} grievance */
export const levelChip = ({ anger: { level } }) =>
  level ? chip(`level ${level}: ${LEVELS[level]}`, "bad") : null;

/** All at whom one character is angry. @param {Page} page */
export function temperCard(page) {
  const [body, aside] = [slot(), small()];
  const showsAll = () => page.params.get("tempers") === "all";
  async function load() {
    const limit = showsAll() ? GRIEVANCES_MAX : GRIEVANCES;
    const { answers } = await ask(page.world.name, [{ grievances: { who: page.name, limit } }]);
    return answers[0].grievances ?? {};
  }
  const refresh = poll(
    page.signal,
    1000,
    load,
    ({ grievances = [], count = 0 }) => {
      const items = grievances.map((each) =>
        line([temperText(page, each), details(each)], levelChip(each)),
      );
      const href = linkWith({ tempers: showsAll() ? "" : "all" });
      patch(body, div(showsAll() ? "scroll" : "", lines(items, "Calm toward everyone.")));
      patch(
        aside,
        count > GRIEVANCES && [
          items.length < count && `${figure(items.length)} of `,
          `${figure(count)} · `,
          h("a", { href, "data-key": "tempers" }, showsAll() ? "Show fewer" : "Show all"),
        ],
      );
    },
    failIn(body),
  );
  page.onParams.push(refresh);
  return card("Temper", body, aside);
}

/** Each with the first line of its own page's tempers. @param {Page} page */
export function angriestCard(page) {
  const [body, aside] = [slot(), small()];
  /** @param {Listed} each */
  const entry = ({ grievance, ...state }) =>
    grievance &&
    line(
      [
        nameLink(page, state.name, labelled(state)),
        small(temperText(page, grievance)),
        details(grievance),
      ],
      levelChip(grievance),
    );
  keepCounting(page, {
    load: (signal) => findMatches(page, { angry: true, limit: ANGRIEST }, signal),
    show({ characters, matched }) {
      const href = linkTo(page.world.name, "", "", { angry: "1" });
      patch(body, lines(characters.map(entry), "Nobody is angry."));
      patch(
        aside,
        matched > 0 && h("a", { href, class: "lists" }, counted(matched, "is angry", "are angry")),
      );
    },
    fail: failIn(body),
  });
  return card("Angriest", body, aside);
}
