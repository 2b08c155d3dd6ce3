// Signs in, keeps the top bar fresh, and shows the view that the link names.
import { connection, forgetToken, hasToken, hello, keepToken, listWorlds } from "./common/api.js";
import { characterView } from "./views/character.js";
import { byId, h, patch, replace, span } from "./common/dom.js";
import { isCopy } from "./workbench/forks.js";
import { mapView } from "./views/map.js";
import { noSuchMoment, timeSlider, whyNotAt } from "./past/moment.js";
import { elsewhere, isHere, linkAtNode, nodeTitle, otherNodes } from "./common/nodes.js";
import { poll, repeat, standingStill } from "./common/pace.js";
import { markTheDead } from "./views/people.js";
import { playerView } from "./views/player.js";
import { currentRoute, linkTo, momentIn } from "./common/routes.js";
import { sandboxView } from "./workbench/sandbox.js";
import { deleteAllDrafts, hasDrafts } from "./workbench/shelf.js";
import { setUpTheme } from "./theme.js";
import { canMakeWorlds, welcomeView } from "./welcome.js";
import {
  chip,
  empty,
  failIn,
  field,
  form,
  notice,
  options,
  problem,
  submit,
} from "./common/widgets.js";
import { duration, word } from "./common/words.js";
import { worldView } from "./views/world.js";

/** @type {Map<string, {tab?: string, build: (page: Page) => HTMLElement}>} */
const VIEWS = new Map([
  ["", { tab: "World", build: worldView }],
  ["character", { build: characterView }],
  ["player", { tab: "Player", build: playerView }],
  ["map", { tab: "Map", build: mapView }],
  ["sandbox", { tab: "Sandbox", build: sandboxView }],
]);

const main = byId("view");
const picker = /** @type {HTMLSelectElement} */ (byId("worlds"));
const showSlider = timeSlider(byId("moment"));
let session = new AbortController();
/** @type {{welcome: Welcome, worlds: WorldInfo[]} | undefined} */
let daemon;
/** @type {{key: string, moment?: string, life: AbortController, page?: Page}} */
let shown = { key: "", life: new AbortController() };
/** The world that this page last showed a view of. */
let visited = "";
/** Whether the user is making a world, which is not to be shown half made. */
let making = false;

/** @param {string} key @param {(signal: AbortSignal) => HTMLElement} build @param {string} [moment] */
function show(key, build, moment) {
  if (key === shown.key && moment === shown.moment) return;
  const first = !shown.key;
  // The same view at another moment keeps the focus, and the height that holds the scroll position.
  const isSame = key === shown.key;
  main.style.minHeight = isSame ? `${scrollY + innerHeight - main.offsetTop}px` : "";
  shown.life.abort();
  shown = { key, moment, life: new AbortController() };
  replace(main, build(shown.life.signal));
  if (isSame) return;
  if (!first) main.focus();
  scrollTo(0, 0);
}

/** @param {WorldInfo} world */
function paceText({ clock, paused, scale = 1 }) {
  if (clock === "CLOCK_MANUAL") return "manual clock";
  return paused ? "paused" : scale === 1 ? "real time" : `${scale}× real time`;
}

/** This node's own first, then a group for each other node. @param {Welcome} welcome @param {WorldInfo[]} worlds */
function worldOptions(welcome, worlds) {
  /** @type {Map<string, string[][]>} */
  const groups = new Map([["", []]]);
  for (const world of worlds) {
    const title = isHere(welcome, world) ? "" : nodeTitle(world);
    const label = isCopy(world.name) ? "Sandbox copies" : title;
    if (!groups.has(label)) groups.set(label, []);
    groups.get(label)?.push([world.name]);
  }
  return [...groups].map(([label, names]) =>
    label ? h("optgroup", { label }, options(names)) : options(names),
  );
}

function openPicked() {
  const link = linkTo(picker.value);
  const world = daemon?.worlds.find((each) => each.name === picker.value);
  const away = daemon && world && !isHere(daemon.welcome, world) && linkAtNode(world, link);
  location.assign(away || link);
}

/** @param {Welcome} welcome @param {WorldInfo[]} worlds @param {WorldInfo} [world] */
function showBar(welcome, worlds, world) {
  const { view, name } = currentRoute();
  patch(picker, worldOptions(welcome, worlds));
  picker.hidden = !worlds.length;
  showSlider(world && isHere(welcome, world) ? world : undefined);
  if (picker.value !== world?.name) picker.value = world?.name ?? "";
  const tabs = [...VIEWS].filter(([key, { tab }]) => tab || key === view);
  patch(
    byId("tabs"),
    world &&
      tabs.map(([key, { tab = "Character" }]) =>
        h(
          "a",
          {
            href: linkTo(world.name, key, key === view ? name : ""),
            "aria-current": key === view && "page",
          },
          tab,
        ),
      ),
  );
  patch(
    byId("status"),
    world?.clock && [
      h("b", { title: "World time" }, duration(Number(world.timeMs ?? 0))),
      span("dim", paceText(world)),
    ],
    welcome.readOnly && chip("read-only", "warm"),
    hasToken() && chip(word(welcome.role)),
  );
  patch(byId("other-nodes"), otherNodes(welcome, worlds, location.hash));
  byId("new-world").hidden = !worlds.length || !canMakeWorlds(welcome);
  byId("sign-out").hidden = !hasToken();
}

function clearBar() {
  showSlider();
  for (const id of ["worlds", "tabs", "status"]) replace(byId(id));
  for (const id of ["worlds", "new-world", "sign-out"]) byId(id).hidden = true;
}

/** @param {Promise<string>} made The name of a world. */
async function openMade(made) {
  making = true;
  try {
    const [name, worlds] = [await made, await listWorlds()];
    if (daemon) daemon.worlds = worlds;
    location.assign(linkTo(name));
  } finally {
    making = false;
  }
  route();
}

function route() {
  if (!daemon || making) return;
  const { welcome, worlds } = daemon;
  const { world: worldName, view, name, params } = currentRoute();
  const world = worlds.find((each) => each.name === worldName);
  const build = VIEWS.get(view)?.build;
  const first = worlds.find((each) => isHere(welcome, each)) ?? worlds[0];
  const wantsNew = !worldName && params.has("new");
  if (!worldName && first && !wantsNew) return location.replace(linkTo(first.name));
  showBar(welcome, worlds, world);
  document.title = [name, worldName, "affectd"].filter(Boolean).join(" · ");
  if (!worlds.length || wantsNew) {
    const title = wantsNew ? "A new world" : "No worlds yet";
    return show(title, () => welcomeView(welcome, title, openMade));
  }
  if (!world || !build)
    return show(`no ${world ? "view" : "world"} ${location.hash}`, () =>
      notice(
        "Not found",
        empty(world ? "This link leads to no view." : `There is no world called “${worldName}”.`),
        h("a", { href: "#/" }, "Start again"),
      ),
    );
  if (!isHere(welcome, world))
    return show(`${nodeTitle(world)} ${location.hash}`, () =>
      elsewhere(world, location.hash, visited === worldName),
    );
  visited = worldName;
  const at = momentIn(worldName);
  const why = at !== undefined && whyNotAt(world, welcome, at);
  /** @param {AbortSignal} signal */
  const open = (signal) => {
    if (why) return noSuchMoment(why);
    // The sandbox's copies go on changing, whenever they were forked.
    if (at !== undefined && view !== "sandbox") standingStill.add(signal);
    shown.page = { world, name, at, params, welcome, signal, onParams: [] };
    if (view !== "sandbox") markTheDead(shown.page);
    return build(shown.page);
  };
  // A rewind may change what was so at a past time.
  const moment = at === undefined ? "" : `${at} ${world.course} ${why}`;
  // A world that is dropped and made again has only its name in common with the old one.
  show(`${world.createdWallMs} ${linkTo(worldName, view, name, { at: "" })}`, open, moment);
  const { page } = shown;
  if (!page) return;
  const changed = String(page.params) !== String(params);
  Object.assign(page, { world, params, welcome });
  if (changed) page.onParams.forEach((notify) => notify());
}

function connect() {
  session = new AbortController();
  show("connecting", () => empty("Connecting…"));
  /** @param {unknown} error */
  const fail = (error) => {
    show("refused", () => empty());
    failIn(main)(error);
  };
  /** @type {Welcome} */
  let welcome;
  /** @param {WorldInfo[]} worlds */
  const take = (worlds) => {
    daemon = { welcome, worlds };
    route();
  };
  // The list may wait for a cluster's other nodes, so the greeting does not wait for the list.
  /** @param {AbortSignal} signal */
  const greet = async (signal) => {
    const first = !welcome;
    welcome = await hello(signal);
    if (first) poll(session.signal, 1000, listWorlds, take, fail);
  };
  repeat(session.signal, 1000, greet, fail);
}

/** Scenes hold saves of worlds, so they go too. The reload forgets what the page was shown. */
async function signOut() {
  if (hasDrafts() && !confirm("Signing out deletes the scenes that this browser keeps.")) return;
  session.abort();
  await deleteAllDrafts();
  forgetToken();
  location.reload();
}

/** @param {boolean} live */
function showLive(live) {
  byId("offline").hidden = byId("not-live").hidden = live;
}

function askForToken() {
  session.abort();
  daemon = undefined;
  clearBar();
  const input = h("input", {
    type: "password",
    name: "token",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
  });
  const signIn = () => {
    keepToken(input.value.trim());
    connect();
  };
  show("token", () =>
    notice(
      "This daemon needs a token",
      hasToken() && problem("That token is not valid. It may have been revoked."),
      form(
        "stack",
        signIn,
        field("Token (kept until you close this tab)", input),
        submit("Sign in"),
      ),
    ),
  );
  input.focus();
}

connection.addEventListener("up", () => showLive(true));
connection.addEventListener("down", () => showLive(false));
connection.addEventListener("unauthorised", askForToken);
byId("sign-out").addEventListener("click", signOut);
picker.addEventListener("change", openPicked);
addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key !== "/" || typing || !(search instanceof HTMLElement)) return;
  event.preventDefault();
  search.focus();
});
setUpTheme(byId("theme"));
connect();
