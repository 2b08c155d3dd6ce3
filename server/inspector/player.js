// One player, or any other name: what everyone thinks of them, and how word got round.
import { ask } from "./api.js";
import { NO_LEGEND, axis, colour, plot } from "./charts.js";
import { div, h, patch } from "./dom.js";
import { feedCard } from "./feed.js";
import { poll } from "./pace.js";
import { linkTo } from "./routes.js";
import { rumours } from "./rumours.js";
import { SAMPLE, coverage, glance, isLarge, scan } from "./survey.js";
import {
  button,
  card,
  empty,
  failIn,
  field,
  form,
  heading,
  line,
  lines,
  notice,
  seemsChip,
  signedMeter,
  slot,
  small,
  submit,
} from "./widgets.js";
import { counted, labelled, signed } from "./words.js";

const RANKED = 6;
const KNOWERS = 300;
const BINS = Array.from({ length: 21 }, (_, i) => (i - 10) / 10);

/** @param {Page} page */
function chooser(page) {
  const input = h("input", { type: "search", name: "player", required: true, placeholder: "p1" });
  const open = () => (location.hash = linkTo(page.world.name, "player", input.value.trim()));
  return notice(
    "Look up a player",
    empty("A player is any name that deeds are done by. Give it exactly as the game does."),
    form("stack", open, field("Name", input), submit("Show what everyone thinks")),
  );
}

/** @param {Page} page @param {(request: ListRequest) => Promise<import("./survey.js").Survey>} survey */
async function load({ world, name: toward }, survey) {
  const foes = await survey({
    toward,
    where: "opinion(self, other) < 0",
    rankBy: "-opinion(self, other)",
    limit: RANKED,
  });
  const friends = await survey({
    toward,
    where: "opinion(self, other) > 0",
    rankBy: "opinion(self, other)",
    limit: RANKED,
  });
  const knowers = await survey({
    toward,
    where: "memories(self, other) > 0",
    rankBy: "abs(opinion(self, other))",
    limit: KNOWERS,
  });
  const names = knowers.characters.map(({ name }) => name);
  // The first question cannot fail, though a character may have gone since it was listed.
  const questions = [
    { expression: "true" },
    ...names.map((who) => ({ memories: { who, about: toward } })),
  ];
  const { now, answers } = await ask(world.name, questions);
  const memories = names.map((who, i) => ({
    who,
    memories: answers[i + 1].memories?.memories ?? [],
  }));
  return { now, foes, friends, knowers, memories };
}

/** @param {Page} page @param {State[]} characters @param {string} whenEmpty */
const ranking = (page, characters, whenEmpty) =>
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
function spreadCard(page) {
  const aside = small("Loading…");
  const chart = plot(
    page.signal,
    "How many characters hold each opinion",
    "bar",
    () => ({
      plugins: NO_LEGEND,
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
  const request = { toward: page.name, where: "opinion(self, other) != 0", limit: 2 * SAMPLE };
  poll(
    page.signal,
    3000,
    (signal) => glance(page, request, signal),
    (found) => {
      const counts = BINS.map(() => 0);
      for (const { opinion = 0 } of found.characters) counts[Math.round(opinion * 10) + 10]++;
      patch(aside, `${found.matched.toLocaleString("en")} with an opinion, of ${coverage(found)}`);
      chart.draw(() => ({
        labels: BINS.map((bin) => signed(bin).slice(0, -1)),
        datasets: [
          {
            data: counts,
            borderRadius: 3,
            backgroundColor: BINS.map((bin) => colour(bin < 0 ? "bad" : bin > 0 ? "good" : "dim")),
          },
        ],
      }));
    },
    failIn(aside),
  );
  return card("What everyone thinks", chart.node, aside);
}

/** @param {Page} page */
export function playerView(page) {
  if (!page.name) return chooser(page);
  const [summary, worst, best, spread] = Array.from({ length: 4 }, slot);
  /** @type {Awaited<ReturnType<typeof load>> | undefined} */
  let latest;
  /** Once a large world has been scanned, that stays up in place of samples. */
  let scanned = /** @type {ReturnType<typeof load> | undefined} */ (undefined);

  function show(loaded = latest) {
    if (!(latest = loaded)) return;
    const { now, foes, friends, knowers, memories } = latest;
    const known = `Remembered by ${knowers.matched.toLocaleString("en")} of ${coverage(knowers)}`;
    patch(summary, div("dim", known, scanned && ", when they were scanned"));
    patch(worst, ranking(page, foes.characters, "Nobody thinks ill of them."));
    patch(best, ranking(page, friends.characters, "Nobody thinks well of them."));
    patch(
      spread,
      rumours(page, memories, now),
      knowers.matched > KNOWERS &&
        small(`From the ${counted(KNOWERS, "character")} with the strongest opinions.`),
    );
  }

  const refresh = poll(
    page.signal,
    3000,
    (signal) => scanned ?? load(page, (request) => glance(page, request, signal)),
    show,
    failIn(summary),
  );
  const scanAll = button("Scan everyone", () => {
    /** @param {import("./survey.js").Survey} found */
    const progress = ({ examined }) =>
      patch(
        summary,
        div("dim", h("progress", { max: page.world.characters, value: examined }), " Scanning…"),
      );
    scanAll.disabled = true;
    scanned = load(page, (request) =>
      scan(page.world.name, request, page.signal, progress),
    ).finally(() => (scanAll.disabled = false));
    scanned.catch(() => (scanned = undefined));
    refresh();
  });
  page.onParams.push(() => show());

  return div(
    "page",
    heading(page.name, summary, isLarge(page) && scanAll),
    div(
      "split",
      div("column", spreadCard(page), card("How word spread", spread)),
      div(
        "column",
        card("Think worst of them", worst),
        card("Think best of them", best),
        feedCard(page, page.name),
      ),
    ),
  );
}
