// The form that makes steps for a sandbox.
import { div, h, replace } from "./dom.js";
import { field, form, options, submit } from "./widgets.js";

const TAGS = `GoodEvent BadEvent GoodEventForGoodOther BadEventForGoodOther GoodEventForBadOther
  BadEventForBadOther GoodLikelyFutureEvent GoodUnlikelyFutureEvent BadLikelyFutureEvent
  BadUnlikelyFutureEvent GoodActSelf BadActSelf GoodActOther BadActOther NiceThing NastyThing
  EventConfirmed EventDisconfirmed`.split(/\s+/);
const LISTS = ["to", "seen_by", "among"];

/** The keys of each kind of step, with their labels. One that ends in ? may be left empty. */
const KINDS = {
  "A deed": {
    act: "Act",
    by: "By",
    to: "To?",
    seen_by: "Seen by?",
    intensity: "Intensity?",
    id: "Id?",
  },
  "An appraisal": { tag: "Tag", to: "To", by: "By?", cause: "Cause?", intensity: "Intensity?" },
  "A meeting": { meet: "Who comes", to: "Noticed by" },
  Gossip: { talk: "Teller", to: "Listener" },
  "A pardon": { pardon: "Who", among: "Among?" },
  "A wait": { wait: "How long, such as 90s" },
  "Any step": { json: "A step or a list of them, as JSON" },
};

/** @param {string} key @param {boolean} required */
function control(key, required) {
  if (key === "tag") return h("select", { name: key }, options(TAGS.map((tag) => [tag])));
  if (key === "json")
    return h("textarea", {
      name: key,
      required,
      class: "code",
      placeholder: '{"set": {"anna.health": 20}}',
    });
  if (key === "intensity")
    return h("input", { name: key, type: "number", min: 0, max: 1, step: "any", placeholder: "1" });
  return h("input", {
    name: key,
    required,
    list: key === "act" && "acts",
    placeholder: LISTS.includes(key) && "names or groups",
  });
}

/** @param {[string, string][]} entries @returns {Step[]} */
function stepsOf(entries) {
  if (entries[0][0] === "json") return [JSON.parse(entries[0][1])].flat();
  /** @param {string} key @param {string} text */
  const parse = (key, text) => {
    if (key === "intensity") return Number(text);
    return LISTS.includes(key) && text.includes(",")
      ? text
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean)
      : text;
  };
  return [
    Object.fromEntries(
      entries.filter(([, text]) => text).map(([key, text]) => [key, parse(key, text)]),
    ),
  ];
}

/**
 * @param {string[]} acts
 * @param {() => Record<string, string>} defaults By key.
 * @param {(read: () => Step[]) => void} send `read` throws if the JSON is malformed.
 */
export function eventForm(acts, defaults, send) {
  const kind = h(
    "select",
    { name: "kind", onchange: showFields },
    options(Object.keys(KINDS).map((name) => [name])),
  );
  const fields = div("fields");
  /** @type {ReturnType<typeof control>[]} */
  let controls = [];

  function showFields() {
    const keys = Object.entries(Object.values(KINDS)[kind.selectedIndex]);
    controls = keys.map(([key, label]) => control(key, !label.endsWith("?")));
    for (const each of controls) each.value ||= defaults()[each.name] ?? "";
    replace(
      fields,
      keys.map(([key, label], i) =>
        field(label.replace("?", " (optional)"), controls[i], key === "json" ? "wide" : ""),
      ),
    );
  }

  showFields();
  return form(
    "stack",
    () => send(() => stepsOf(controls.map(({ name, value }) => [name, value.trim()]))),
    fields,
    h("datalist", { id: "acts" }, options(acts.map((act) => [act]))),
    div("row", submit("Add to the scene"), Object.assign(kind, { ariaLabel: "Kind of event" })),
  );
}
