// Making a world in the browser: the sample village, or a world file of the user's own.
import { applyFile, fromYaml, hasRole, sampleFile, sendSteps } from "./common/api.js";
import { div, h, replace } from "./common/dom.js";
import {
  button,
  card,
  empty,
  field,
  form,
  heading,
  problem,
  small,
  submit,
} from "./common/widgets.js";

const SAMPLE_STEPS = [
  { label: "Sir Kay", who: "p1", pronouns: "he" },
  { wait: "5m" },
  { act: "help", by: "p2", to: "mia", seen_by: ["baker"] },
  { wait: "20m" },
  { act: "insult", by: "rival", to: "miller" },
  { wait: "10m" },
  { act: "steal", by: "p1", to: "baker", seen_by: ["miller", "rival"], id: "theft" },
  { wait: "20s" },
  { tell: "theft", by: "miller", to: "guard" },
  { wait: "10s" },
  { tell: "theft", by: "guard", to: "hermit" },
];

/** It never replaces a world. @param {string} text @returns {Promise<string>} Its name. */
async function makeWorld(text) {
  if (!(await fromYaml(text)).world)
    throw new Error("The file does not name its world. Add a line such as “world: inn”.");
  const { world, created } = await applyFile(text, true);
  if (!created)
    throw new Error(`There is already a world called “${world}”. Give the file another “world:”.`);
  await applyFile(text, false);
  return world;
}

async function makeSample() {
  const world = await makeWorld(await sampleFile());
  await sendSteps(world, SAMPLE_STEPS);
  return world;
}

/** Selects the line that an error names. @param {HTMLTextAreaElement} editor @param {unknown} error */
function pointAt(editor, error) {
  const number = Number(/^line (\d+)/.exec(error instanceof Error ? error.message : "")?.[1]);
  if (!number) return;
  const all = editor.value.split("\n");
  const start = all.slice(0, number - 1).reduce((sum, each) => sum + each.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (all[number - 1] ?? "").length);
  editor.scrollTop = (editor.scrollHeight * number) / all.length - editor.clientHeight / 2;
}

/** @param {Welcome} welcome */
function whyNot(welcome) {
  if (welcome.readOnly) return "This daemon is read-only, so no world can be made here.";
  return !hasRole(welcome, "ROLE_DESIGNER") && "Making a world needs a designer's token.";
}

/** @param {Welcome} welcome */
export const canMakeWorlds = (welcome) => !whyNot(welcome);

/**
 * @param {Welcome} welcome @param {string} title
 * @param {(making: Promise<string>) => Promise<void>} open Shows the world, once it is made.
 */
export function welcomeView(welcome, title, open) {
  const obstacle = whyNot(welcome);
  if (obstacle) return div("page welcome", heading(title, empty(obstacle)));
  const [sampleFault, fileFault] = [div("stack"), div("stack")];
  const editor = h("textarea", {
    name: "world-file",
    class: "code",
    rows: 12,
    required: true,
    spellcheck: "false",
    placeholder: "world: inn\ninclude: standard_acts\ncharacters:\n  ann: {label: Ann}",
  });
  let busy = false;

  /** @param {() => Promise<string>} make @param {Element} faults */
  async function attempt(make, faults) {
    if (busy) return;
    busy = true;
    replace(faults);
    await open(make()).catch((error) => {
      replace(faults, problem(error));
      if (faults === fileFault) pointAt(editor, error);
    });
    busy = false;
  }

  const chooser = h("input", { type: "file", name: "chosen-file", accept: ".yaml,.yml,.json" });
  chooser.addEventListener("change", async () => {
    replace(fileFault);
    try {
      editor.value = (await chooser.files?.[0]?.text()) ?? editor.value;
    } catch (error) {
      replace(fileFault, problem(error));
    }
    chooser.value = ""; // So that the same file can be chosen again, once it is mended.
  });

  return div(
    "page welcome",
    heading(title, div("dim", "A world is a cast of characters and the rules that they feel by.")),
    card("A sample", [
      h("p", {}, "A village of six, just after a player has robbed the baker and word has spread."),
      div(
        "row",
        button("Make the sample village", () => attempt(makeSample, sampleFault), "primary"),
      ),
      sampleFault,
    ]),
    card(
      "Your own",
      form(
        "stack",
        () => attempt(() => makeWorld(editor.value), fileFault),
        field("Choose a world file", chooser),
        field("Or paste one, in YAML or JSON", editor),
        fileFault,
        div(
          "row",
          submit("Make this world"),
          small("The command ", h("code", {}, "affect apply world.yaml"), " does the same."),
        ),
      ),
    ),
  );
}
