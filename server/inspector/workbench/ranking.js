// The card that ranks who differs most between the original and the tuned world.
import { Unreachable } from "../common/api.js";
import { findDifferences } from "./differences.js";
import { div, h, replace } from "../common/dom.js";
import { Forks, hasCode } from "./forks.js";
import { linkWith } from "../common/routes.js";
import { isTuned } from "./scene.js";
import { stepView } from "../common/step-words.js";
import { button, card, empty, lines, problem, small, table } from "../common/widgets.js";
import { counted, duration } from "../common/words.js";

const SHOWN = 20;
// Up to these, it compares again by itself at each change.
const FEW_CHARACTERS = 200;
const FEW_STEPS = 2000;

/** @param {import("./differences.js").Difference} difference */
const cells = ({ size, who, toward, what, timeMs, values }) => [
  h("a", { href: linkWith(toward ? { who, toward } : { who }) }, who),
  [
    what,
    toward && ` ${what === "opinion" ? "of" : "toward"} ${toward}`,
    small(` at ${duration(timeMs)}`),
  ],
  ...values,
  h("b", { class: "number" }, size.toFixed(2)),
];

/** @param {Page} page @param {Awaited<ReturnType<typeof findDifferences>>} found @returns {Child} */
function report(page, { disputes, differences }) {
  if (!disputes.length && !differences.length) return empty("Nothing differs.");
  const place = div("stack");
  const people = new Set(differences.map(({ who }) => who)).size;
  const show = (/** @type {number} */ count) =>
    replace(
      place,
      small(
        `${counted(differences.length, "difference")} in ${counted(people, "character")}, each as it was when largest.`,
      ),
      lines(
        disputes
          .slice(0, count)
          .map(({ step, isNew, message }) => [
            div("", stepView(page, step)),
            small(`${isNew ? "Now" : "No longer"} refused: ${message}`),
          ]),
      ),
      people > 0 &&
        div(
          "across",
          table(
            ["Who", "What", "Original", "Tuned", "Size"],
            differences.slice(0, count).map(cells),
          ),
        ),
      Math.max(differences.length, disputes.length) > count &&
        div(
          "row",
          button("Show more", () => show(count + 5 * SHOWN)),
        ),
    );
  show(SHOWN);
  return place;
}

/** By world. A long comparison holds up no edit, since it has forks of its own. @type {Map<string, Forks>} */
const wings = new Map();

/** @param {Page} page */
export function rankingCard(page) {
  const forks = wings.get(page.world.name) ?? new Forks(page.world.name);
  wings.set(page.world.name, forks);
  const body = div("stack");
  const progress = h("progress", { "aria-label": "Comparing", hidden: true });
  let run = new AbortController();
  /** @type {Scene | undefined} */
  let shown;

  function stop() {
    run.abort();
    progress.hidden = true;
    body.removeAttribute("aria-busy");
  }

  /** @param {Scene} scene @param {Step[]} prelude */
  async function compare(scene, prelude) {
    stop();
    const { signal } = (run = new AbortController());
    Object.assign(progress, { hidden: false, value: 0 });
    body.setAttribute("aria-busy", "true");
    const onProgress = (/** @type {number} */ share) => (progress.value = share);
    const result = await forks
      .run(() => findDifferences(forks, scene, prelude, signal, onProgress))
      .then(
        (found) => report(page, found),
        (error) => {
          // The next look at the scene makes the start again, and then comes back here.
          if (error instanceof Unreachable || hasCode(error, "NOT_FOUND", "UNAVAILABLE"))
            shown = undefined;
          return problem(error);
        },
      );
    if (signal.aborted) return;
    stop();
    replace(body, result);
  }

  page.signal.addEventListener("abort", stop);
  return {
    node: card("Who differs most", body, progress),
    /** Its start must be ready. @param {Scene} scene @param {Step[]} prelude */
    show(scene, prelude) {
      if (shown === scene) return;
      shown = scene;
      stop();
      const count = page.world.characters ?? 0;
      if (!isTuned(scene)) replace(body, empty("Tune something, and everyone is compared."));
      else if (count <= FEW_CHARACTERS && prelude.length <= FEW_STEPS) compare(scene, prelude);
      else
        replace(
          body,
          div(
            "row",
            button(`Compare ${counted(count, "character")}`, () => compare(scene, prelude)),
          ),
        );
    },
    /** Resolves once its forks are gone. */
    close() {
      stop();
      return forks.run(() => forks.drop("before", "after"));
    },
  };
}
