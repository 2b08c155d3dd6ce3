// One player, or any other name: what everyone thinks of them, and how word got round.
import { Refusal, ask } from "../common/api.js";
import { NO_LEGEND, axis, colour, plot } from "../common/charts.js";
import { div, h, patch, span } from "../common/dom.js";
import { feedCard } from "../past/feed.js";
import { poll } from "../common/pace.js";
import { pagedBy } from "../common/paging.js";
import { mapLink } from "./people.js";
import { linkTo } from "../common/routes.js";
import { openRumour, rumours } from "./rumours.js";
import {
  card,
  empty,
  field,
  form,
  heading,
  line,
  lines,
  nameLink,
  notice,
  problem,
  seemsChip,
  signedMeter,
  slot,
  small,
  submit,
} from "../common/widgets.js";
import { counted, figure, labelled, signed } from "../common/words.js";

const RANKED = 6;
const DEEDS_PAGE = 10;
const BANDS = Array.from({ length: 21 }, (_, i) => (i - 10) / 10);

/** @param {Page} page */
function lookUp(page) {
  const input = h("input", { type: "search", name: "player", required: true, placeholder: "p1" });
  const open = () => (location.hash = linkTo(page.world.name, "player", input.value.trim()));
  return form("stack", open, field("Name", input), submit("Show what everyone thinks"));
}

/** @param {Page} page @param {Refusal} refusal */
function unknown(page, { message }) {
  const meant = /; did you mean "(.*)"\?$/s.exec(message.replace(page.name, ""))?.[1];
  return [
    h("h1", {}, `Nobody knows of “${page.name}”`),
    empty("It is no character or group, and nobody has an opinion of it or remembers its deeds."),
    meant && h("p", {}, "Did you mean ", nameLink(page, meant), "?"),
  ];
}

/** @param {Page} page */
async function load(page) {
  const worst = pagedBy(page, "worst", RANKED);
  const best = pagedBy(page, "best", RANKED);
  const deeds = pagedBy(page, "deeds", DEEDS_PAGE);
  const open = openRumour(page);
  const asked = { of: page.name, worst: worst.paging, best: best.paging, deeds: deeds.paging };
  const questions = [{ reputation: asked }, ...(open ? [open.question] : [])];
  const { now, answers } = await ask(page.world.name, questions);
  const reputation = /** @type {Reputation} */ (answers[0].reputation);
  return { now, reputation, worst, best, deeds, open, rumour: answers.at(1) };
}

/** @param {Page} page @param {State[] | undefined} characters @param {string} whenEmpty */
const ranking = (page, characters = [], whenEmpty) =>
  lines(
    characters.map((each) => {
      const href = linkTo(page.world.name, "character", each.name, { toward: page.name });
      return line(
        [h("a", { href }, labelled(each)), " ", seemsChip(each)],
        signedMeter(each.opinion),
      );
    }),
    whenEmpty,
  );

/** @param {Page} page */
function opinionsCard(page) {
  const counts = small();
  const chart = plot(
    page.signal,
    "How many characters hold each opinion",
    "bar",
    () => ({
      plugins: NO_LEGEND,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: axis("opinion", {
          grid: { display: false },
          ticks: { maxRotation: 0, maxTicksLimit: 5 },
        }),
        y: axis("characters", { ticks: { precision: 0, maxTicksLimit: 4 } }),
      },
    }),
    "low",
  );
  const labels = BANDS.map((band) => signed(band).slice(0, -1));
  const spoken = span("unseen");

  /** @param {Reputation} reputation */
  function show({ bands, characters = 0, character, ill = 0, well = 0 }) {
    const neither = characters - Number(Boolean(character)) - ill - well;
    patch(counts, `${figure(ill)} against, ${figure(well)} for, ${figure(neither)} neither`);
    patch(
      spoken,
      bands.map((count, i) => count > 0 && `${figure(count)} at ${labels[i]}. `),
    );
    chart.draw(() => ({
      labels,
      datasets: [
        {
          // One character among thousands still gets a bar, and none gets none.
          data: bands.map((count) => count || null),
          minBarLength: 3,
          borderRadius: 3,
          backgroundColor: BANDS.map((at) => colour(at < 0 ? "bad" : at > 0 ? "good" : "dim")),
        },
      ],
    }));
  }
  return { node: card("What everyone thinks", [chart.node, spoken], counts), show };
}

/** @param {Page} page @param {Reputation} reputation */
const summaryOf = (page, { label, character, characters = 0, rememberedBy }) =>
  div(
    "dim",
    label && label !== page.name && `${label} · `,
    `Remembered by ${figure(rememberedBy)} of all ${counted(characters, "character")}`,
    character && [" · ", nameLink(page, page.name, "Their own feelings")],
  );

/** The page of a name that the world knows. @param {Page} page */
function report(page) {
  const [summary, worst, best, spread] = Array.from({ length: 4 }, slot);
  const opinions = opinionsCard(page);
  const node = div(
    "page",
    heading(page.name, summary, mapLink(page, page.name)),
    div(
      "split",
      div("column", opinions.node, card("How word spread", spread)),
      div(
        "column",
        card("Think worst of them", worst),
        card("Think best of them", best),
        feedCard(page, page.name),
      ),
    ),
  );

  /** @param {Awaited<ReturnType<typeof load>>} loaded */
  function show({ now, reputation, open, rumour, ...lists }) {
    const { ill, well, deedCount } = reputation;
    patch(summary, summaryOf(page, reputation));
    opinions.show(reputation);
    patch(
      worst,
      ranking(page, reputation.worst, ill ? "" : "Nobody thinks ill of them."),
      lists.worst.pager(ill),
    );
    patch(
      best,
      ranking(page, reputation.best, well ? "" : "Nobody thinks well of them."),
      lists.best.pager(well),
    );
    patch(spread, rumours(page, now, reputation, open, rumour), lists.deeds.pager(deedCount));
  }
  return { node, show };
}

/** @param {Page} page */
export function playerView(page) {
  if (!page.name)
    return notice(
      "Look up a player",
      empty("A player is any name that deeds are done by. Give it exactly as the game does."),
      lookUp(page),
    );
  const loading = empty("Loading…");
  const cause = div("stack");
  const failure = h("div", { class: "card stack narrow", hidden: true }, cause, lookUp(page));
  const view = h("div", {}, loading, failure);
  /** @type {ReturnType<typeof report> | undefined} */
  let known;

  /** It asks again either way, since a name may come to be known, or be erased. @param {boolean} has */
  function setFailed(has) {
    loading.remove();
    failure.hidden = !has;
    if (known) known.node.hidden = has;
  }

  const refresh = poll(
    page.signal,
    3000,
    () => load(page),
    (loaded) => {
      if (!known) view.prepend((known = report(page)).node);
      setFailed(false);
      known.show(loaded);
    },
    (error) => {
      const isUnknown = error instanceof Refusal && error.message.includes("is no character or");
      patch(cause, isUnknown ? unknown(page, error) : [h("h1", {}, page.name), problem(error)]);
      setFailed(true);
    },
  );
  page.onParams.push(refresh);
  return view;
}
