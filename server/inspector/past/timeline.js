// A character's emotions, mood and opinion over world time, with the events that moved them. They
// come from the history, and from the page's own readings where that ends.
import { beginningOf, follow, hasHistory, thinned, whyNoHistory } from "./annals.js";
import { ask } from "../common/api.js";
import { curves, emotionsOf, levelOf } from "./curves.js";
import { div, h, patch } from "../common/dom.js";
import { momentLink } from "./moment.js";
import { poll } from "../common/pace.js";
import { linkWith } from "../common/routes.js";
import { spanOf, spanPicker } from "./span.js";
import { clockTime, timeOf } from "../common/times.js";
import { card, failIn, joined, line, lines, problem, small } from "../common/widgets.js";
import { AXES, counted, signed, word } from "../common/words.js";

const SAMPLES = 600;
const EVENTS = 300;
const SEEN_MAX = 1800;
const OTHERS_OFFERED = 6;
const LEAP_MS = 10e3;

/** @typedef {import("./annals.js").Annals} Annals */
/** @typedef {import("./curves.js").Reading} Reading */

/** @param {{timeMs?: string}} a @param {{timeMs?: string}} b */
const byTime = (a, b) => timeOf(a) - timeOf(b);

/** The history's, then what the page has seen since. @param {Annals | undefined} annals @param {Reading[]} seen */
function readingsOf(annals, seen) {
  const { entries = [], samples = [], until = 0 } = annals ?? {};
  const steps = entries.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const later = seen.filter((each, i) => timeOf(each) + Number(i === seen.length - 1) > until);
  return [...[...steps, ...samples].sort(byTime), ...(annals ? later : seen)];
}

/** Each event once, and with the opinion of `toward` where that has it. @param {Entry[]} all @param {Entry[]} ofToward */
function eventsOf(all, ofToward) {
  const events = [...all];
  let next = 0;
  for (const entry of ofToward) {
    const { timeMs, command, text } = entry;
    const place = all.findIndex(
      (each, i) =>
        i >= next && each.timeMs === timeMs && each.command === command && each.text === text,
    );
    if (place < 0) events.push(entry);
    else [events[place], next] = [entry, place + 1];
  }
  return events.sort(byTime);
}

/** Such as "anger +0.40". @param {Entry} entry */
function changesOf({ before, after }) {
  if (!before || !after) return [];
  /** @param {string} name @param {(sample: Sample) => number | undefined} valueOf */
  function change(name, valueOf) {
    const amount = signed((valueOf(after ?? {}) ?? 0) - (valueOf(before ?? {}) ?? 0));
    return amount === signed(0) ? [] : `${name} ${amount}`;
  }
  return [
    change(`opinion of ${after.toward}`, ({ opinion }) => opinion),
    emotionsOf([after, before]).flatMap((each) => change(word(each), (of) => levelOf(of, each))),
    AXES.flatMap((name) => change(name, ({ mood }) => mood?.[name])),
  ].flat();
}

/** Those whom the events changed its mind about, the most first. @param {Entry[]} entries */
function othersIn(entries) {
  /** @type {Map<string, number>} */
  const moved = new Map();
  for (const { before, after: { toward, opinion = 0 } = {} } of entries) {
    const change = Math.abs(opinion - (before?.opinion ?? 0));
    if (toward && change) moved.set(toward, (moved.get(toward) ?? 0) + change);
  }
  return [...moved].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/** Without a history, live feelings still tell when they began. @param {State} state @returns {Reading[]} */
const onsetsOf = ({ feelings = [] }) =>
  feelings
    .filter(({ emotion }, i) => feelings.findIndex((each) => each.emotion === emotion) === i)
    .flatMap(({ emotion, peak, onsetMs: timeMs }) => [
      { timeMs, only: emotion },
      { timeMs, only: emotion, feelings: [{ emotion, intensity: peak }] },
    ])
    .sort(byTime);

/**
 * A state toward someone has only the feelings toward that one, so the opinion is asked apart.
 * @param {Page} page @param {string | undefined} toward @param {boolean} withMemories
 */
async function look({ world, name: who }, toward, withMemories) {
  // The first question cannot fail, though the character may have gone.
  const none = { expression: "true" };
  const questions = [
    none,
    { who },
    toward ? { who, toward } : none,
    withMemories ? { memories: { who } } : none,
  ];
  const { now, answers } = await ask(world.name, questions, { detail: "DETAIL_FULL" });
  const [, { state }, regarding, { memories }] = answers;
  const regard = { toward, opinion: regarding.state?.opinion };
  return { time: now, state, regard, memories: memories?.memories ?? [] };
}

/** @param {Page} page */
export function timeline(page) {
  const who = page.name;
  const [picker, plots] = [spanPicker(page), curves(page)];
  const [fault, others, list, note] = [div("stack"), small(), div("scroll moved"), small()];
  const title = h("h3");
  let now = timeOf(page.world);
  let { course } = page.world;
  /** @type {Reading[]} */
  let seen = [];
  /** @type {Entry[]} Stands in for the history where there is none. */
  let heard = [];
  /** @type {string[]} */
  let known = [];
  /** Whom the opinion is of while the link names nobody. */
  let usual = /** @type {string | undefined} */ (undefined);

  const toward = () => page.params.get("toward") || usual;
  function span() {
    const earliest = Math.min(...[...seen.slice(0, 1), ...heard.slice(0, 1)].map(timeOf), now);
    return spanOf(page, hasHistory(page.world) ? beginningOf(page.world) : earliest, now);
  }
  /** @param {string} [of] */
  function wish(of) {
    const { key, from, to, isFixed } = span();
    const request = { who, of, limit: EVENTS };
    return { key, request, since: from, until: isFixed ? to : Infinity, samples: SAMPLES };
  }
  const whole = follow(page, wish, draw);
  const opinion = follow(page, () => (toward() ? wish(toward()) : undefined), draw);

  /** @param {Annals[]} all */
  function remark(all) {
    if (!all.length)
      return `${whyNoHistory(page.world, page.welcome)} The plots have what the page has seen, and short dashes where it saw nothing.`;
    const unread = all.find((annals) => annals.wantsEarlier);
    if (unread)
      return ["Reading the history", unread.isBegun && ` before ${clockTime(unread.reached)}`, "…"];
    const omitted = Math.max(...all.map((annals) => annals.omitted));
    return [
      span().from < beginningOf(page.world) &&
        `The history begins at ${clockTime(beginningOf(page.world))}. `,
      omitted > 0 && `Up to ${counted(omitted, "earlier event")} of this span are left out. `,
      "Drag across the plots to look closer.",
    ];
  }

  function forgetUndone() {
    if (course === page.world.course) return;
    [seen, heard, now, course] = [[], [], timeOf(page.world), page.world.course];
  }

  function draw() {
    forgetUndone();
    if (page.at === undefined) now = Math.max(now, timeOf(page.world));
    const annals = whole.annals;
    const names = [...new Set([...othersIn(annals?.entries ?? []), ...known])];
    if (!annals || annals.isBegun) usual ??= names[0];
    const [name, regard, shown] = [toward(), opinion.annals, span()];
    const isShown = (/** @type {Entry} */ each) =>
      timeOf(each) >= shown.from && timeOf(each) <= shown.to;
    const events = (annals ? eventsOf(annals.entries, regard?.entries ?? []) : heard)
      .filter(isShown)
      .map((entry) => ({ time: timeOf(entry), text: entry.text, changes: changesOf(entry) }))
      .filter(({ changes }) => changes.length || !annals);
    const opinions = readingsOf(
      regard,
      seen.filter((each) => each.toward === name),
    );
    const marks = events.map((each) => ({
      ...each,
      href: annals && linkWith({ at: String(each.time) }),
    }));
    picker.show(shown);
    plots.draw(shown, readingsOf(annals, seen), name, opinions, marks);

    const items = events.map(({ time, text, changes }) =>
      line([text, small(changes.join(" · "))], momentLink(page, time)),
    );
    patch(title, annals ? "What moved them" : events.length > 0 && "What happened");
    const isRead = annals && !annals.wantsEarlier;
    patch(list, lines(items.reverse(), isRead ? `No event moved ${who} in this span.` : ""));
    const links = names
      .filter((each) => each !== name)
      .slice(0, OTHERS_OFFERED)
      .map((each) => h("a", { href: linkWith({ toward: each }) }, each));
    patch(others, links.length > 0 && ["Plot the opinion of ", joined(links, ", ")]);
    const error = whole.error ?? opinion.error;
    patch(note, error ? problem(error) : remark([annals ?? [], regard ?? []].flat()));
  }

  /** @param {Awaited<ReturnType<typeof look>>} looked */
  function take({ time, state, regard, memories }) {
    forgetUndone();
    if (time < timeOf(seen.at(-1) ?? {})) [seen, heard] = [[], []];
    if (!state || page.at !== undefined) return;
    if (!seen.length && !hasHistory(page.world)) {
      seen = onsetsOf(state);
      const learnt = memories.filter(({ kind }) => ["seen", "heard"].includes(word(kind)));
      heard = learnt
        .map(({ learntMs, deed, text }) => ({ timeMs: learntMs, text: deed ?? text }))
        .sort(byTime);
    }
    const { pleasure, arousal, dominance, levels: feelings } = state;
    const last = seen.at(-1) ?? { timeMs: String(time) };
    const reading = {
      timeMs: String(time),
      mood: { pleasure, arousal, dominance },
      feelings,
      ...regard,
      isLeap: time - timeOf(last) > LEAP_MS,
    };
    if (JSON.stringify({ ...last, isLeap: false }) !== JSON.stringify(reading)) seen.push(reading);
    if (seen.length > SEEN_MAX)
      seen = thinned(seen, (2 * (time - timeOf(seen[0]))) / SEEN_MAX || 1);
    now = time;
  }

  const refresh = poll(
    page.signal,
    1000,
    () => look(page, toward(), !seen.length && !hasHistory(page.world)),
    (looked) => {
      const { feelings = [], opinions = [] } = looked.state ?? {};
      known = [...feelings.flatMap((each) => each.toward ?? []), ...opinions.map(({ of }) => of)];
      take(looked);
      patch(fault);
      draw();
    },
    failIn(fault),
  );
  page.onParams.push(draw, refresh);
  draw();

  return {
    node: card(
      "Timeline",
      [picker.fault, fault, plots.node, div("row notes", note, others), title, list],
      picker.node,
    ),
    /** For the feed to call with each event that it hears. @param {number} time @param {string} text */
    mark(time, text) {
      heard = [...heard, { timeMs: String(time), text }].slice(-EVENTS);
    },
  };
}
