// One character, live.
import { temperCard } from "./anger.js";
import { Refusal, ask } from "../common/api.js";
import { LEGEND, inked, plot, signedAxis } from "../common/charts.js";
import { div, h, patch, span } from "../common/dom.js";
import { feedCard } from "../past/feed.js";
import { concerns, inMind, memoryList, network } from "./mind.js";
import { notACharacter, towardCheck } from "../common/names.js";
import { poll } from "../common/pace.js";
import { mapLink } from "./people.js";
import { relations } from "./relations.js";
import { linkTo, setParams } from "../common/routes.js";
import { timeline } from "../past/timeline.js";
import {
  card,
  chip,
  failIn,
  form,
  heading,
  line,
  lines,
  meter,
  moodNote,
  nameLink,
  reasonList,
  seemsChip,
  signedMeter,
  slot,
  small,
} from "../common/widgets.js";
import { AXES, TRAITS, ago, duration, signed, toneOf, valueText, word } from "../common/words.js";

/** @param {Page} page @param {State} state @param {number} now */
function emotions(page, { feelings = [], prospects = [], dead }, now) {
  const felt = feelings.map((feeling) => {
    const { emotion, intensity, toward, cause, by, goal, onsetMs, endsMs, concern } = feeling;
    const details = [
      cause,
      by && by !== toward && `by ${by}`,
      goal && `goal ${goal}`,
      ago(now, onsetMs),
      concern && `a concern, with ${duration(Number(endsMs) - now)} left`,
    ];
    return line(
      [
        h("b", {}, word(emotion)),
        toward && [" toward ", nameLink(page, toward)],
        small(details.filter(Boolean).join(" · ")),
      ],
      meter(intensity, toneOf(word(emotion))),
    );
  });
  const awaited = prospects.map(({ emotion, strength, cause = "something" }) =>
    line([`awaits ${cause}`, small(`with ${word(emotion)}`)], meter(strength)),
  );
  return lines([...felt, ...awaited], dead ? "The dead feel nothing." : "No feelings now.");
}

/** @param {Goal} goal */
const goalView = ({ name, want, importance = 0, loss = 0, beliefs = [] }) => [
  line(
    [h("b", {}, name), small(h("code", {}, want), ` · importance ${importance.toFixed(2)}`)],
    loss ? chip(loss < 1 ? `unmet, loss ${loss.toFixed(2)}` : "lost", "bad") : chip("met", "good"),
  ),
  beliefs.map(({ fact, value, final, outdated }) =>
    div(
      "row",
      small(`believes ${fact} is ${valueText(value)}`),
      final && chip("for good"),
      outdated && chip("out of date", "warm"),
    ),
  ),
];

/** @param {Page} page */
function moodSpace(page) {
  const chart = plot(
    page.signal,
    "Mood and default mood, by pleasure and arousal",
    "scatter",
    () => ({
      plugins: LEGEND,
      scales: { x: signedAxis("pleasure"), y: signedAxis("arousal") },
    }),
  );
  const body = slot();
  /** @param {Pad} pad */
  const point = ({ pleasure = 0, arousal = 0 }) => [{ x: pleasure, y: arousal }];
  return {
    node: card("Mood", [chart.node, body]),
    /** @param {Why} why @param {State} state */
    show({ mood }, state) {
      const rest = state.defaultMood ?? {};
      chart.draw(() => ({
        datasets: [
          { label: "now", data: point(state), pointRadius: 6, ...inked("accent") },
          { label: "default", data: point(rest), pointRadius: 8, ...inked("dim", "00") },
        ],
      }));
      patch(
        body,
        lines(
          AXES.map((name) =>
            line(
              [
                name,
                span("dim", ` · default ${signed(rest[name])}`),
                state.moodShift && span("dim", ` · concerns ${signed(state.moodShift[name])}`),
              ],
              signedMeter(state[name], "plain"),
            ),
          ),
        ),
        mood && [
          h("h3", {}, "What moved it"),
          reasonList(mood, (share = 0) => span("number dim", `${Math.round(share * 100)}%`)),
        ],
      );
    },
  };
}

/** @param {Page} page */
async function load({ world, name: who, params }) {
  const cue = params.get("cue") ?? "";
  const questions = [
    { who },
    { why: who },
    { describe: { who } },
    { memories: { who } },
    { associate: { who, cue, limit: 12 } },
  ];
  const { now, answers } = await ask(world.name, questions, { detail: "DETAIL_FULL" });
  const [full, why, said, remembered, associated] = answers;
  const state = /** @type {State} */ (full.state);
  return {
    now,
    state,
    why: /** @type {Why} */ (why.why),
    said: said.description?.text,
    memories: remembered.memories?.memories ?? [],
    associated,
  };
}

/** A box that sets one parameter of the link. @param {string} key @param {string} label */
function lookUp(key, label) {
  const input = h("input", { name: key, placeholder: label, "aria-label": label });
  return form("stack", () => setParams({ [key]: input.value.trim() }), input);
}

/** @param {Page} page */
export function characterView(page) {
  const { world, name } = page;
  const [summary, felt, weighing, goals, traits, remembered, web, thinking] = Array.from(
    { length: 8 },
    slot,
  );
  const [history, mood] = [timeline(page), moodSpace(page)];
  const { ties, opinions } = relations(page);
  const tune = div("row");
  const ofTheLiving = {
    temper: temperCard(page),
    concerns: card("What weighs on it", weighing),
    mood: mood.node,
    network: card("Memory network", [web, thinking], lookUp("cue", "Cue: a name, act or idea")),
  };
  let known = false;

  const refresh = poll(
    page.signal,
    1000,
    () => load(page),
    ({ now, state, why, said, memories, associated }) => {
      known = true;
      view.classList.remove("missing");
      const { archetype, groups = [], condition = "CONDITION_WELL", personality = {} } = state;
      patch(
        summary,
        div(
          "row",
          state.label && h("strong", {}, state.label),
          seemsChip(state),
          moodNote(state),
          condition !== "CONDITION_WELL" && chip(word(condition), "bad"),
          archetype && chip(archetype),
          groups.map((group) =>
            h("a", { class: "chip", href: linkTo(world.name, "", "", { group }) }, group),
          ),
          said && span("dim", `“${said}”`),
        ),
      );
      const toward = page.params.get("toward") ?? "";
      patch(
        tune,
        mapLink(page, name),
        h(
          "a",
          { class: "button", href: linkTo(world.name, "sandbox", "", { who: name, toward }) },
          "Try in the sandbox",
        ),
      );
      patch(felt, emotions(page, state, now));
      patch(weighing, concerns(why, state));
      for (const each of Object.values(ofTheLiving)) each.hidden = Boolean(state.dead);
      patch(
        goals,
        lines((state.goals ?? []).map(goalView), state.dead ? "Had no goals." : "No goals."),
      );
      patch(
        traits,
        lines(TRAITS.map((trait) => line(trait, signedMeter(personality[trait], "plain")))),
      );
      patch(remembered, memoryList(page, memories, state.dead));
      patch(web, network(page, associated));
      patch(thinking, inMind(state));
      mood.show(why, state);
    },
    async (error) => {
      const said =
        error instanceof Refusal && (await notACharacter(page, !known).catch(() => null));
      view.classList.toggle("missing", Boolean(said));
      if (said) patch(summary, said);
      else failIn(summary)(error);
    },
  );
  page.onParams.push(refresh);

  const view = div(
    "page character",
    heading(name, summary, tune),
    div(
      "split",
      div(
        "column",
        div("pair", card("Emotions", felt), ofTheLiving.temper),
        history.node,
        card("Opinions", [towardCheck(page), opinions], lookUp("toward", "Opinion of…")),
        card("Memories", remembered),
        ofTheLiving.network,
      ),
      div(
        "column",
        ofTheLiving.concerns,
        card("Ties", ties),
        mood.node,
        card("Personality", traits),
        card("Goals and beliefs", goals),
        feedCard(page, name, history.mark),
      ),
    ),
  );
  return view;
}
