// The daemon's JSON API.
import { momentIn } from "./routes.js";
import { announce, exchange, listen, probe } from "./transport.js";

export { Unreachable, connection } from "./transport.js";

const TOKEN = "affect-token";
const ROLES = ["ROLE_VIEWER", "ROLE_GAME", "ROLE_DESIGNER", "ROLE_ADMIN"];
// A request may be lost while greetings get through. Only a read of the present is sure to be quick.
const QUICK_MS = 15 * 1000;
const SLOW_MS = 10 * 60 * 1000;

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.code = fault.code;
  }
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem(TOKEN, token);

export const forgetToken = () => sessionStorage.removeItem(TOKEN);

/** @param {Welcome} welcome @param {string} role */
export const hasRole = (welcome, role) => ROLES.indexOf(welcome.role) >= ROLES.indexOf(role);

/** @param {string} world @param {string} kind */
const pathOf = (world, kind) => `worlds/${encodeURIComponent(world)}/${kind}`;

/** @param {unknown} body None makes it a GET. @param {RequestInit} [options] @returns {RequestInit} */
function initOf(body, options) {
  const headers = new Headers({ "Content-Type": "application/json" });
  new Headers(options?.headers).forEach((value, name) => headers.set(name, value));
  if (hasToken()) headers.set("Authorization", `Bearer ${sessionStorage.getItem(TOKEN)}`);
  return { method: body ? "POST" : "GET", body: JSON.stringify(body), ...options, headers };
}

/** @param {Response} response @returns {Promise<never>} */
async function refuse(response) {
  if (response.status === 401) announce("unauthorised");
  // A proxy's error page is not JSON.
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(reply.error ?? { message: `HTTP ${response.status} ${response.statusText}` });
}

/** @param {Response} response */
const accepted = (response) => (response.ok ? response : refuse(response));

/** @param {string} path @param {unknown} body None makes it a GET. @param {RequestInit} [options] */
async function request(path, body, options) {
  const quick = /(^list_worlds|\/query|\/list)$/.test(path) && !Object(body).at;
  return accepted(await exchange(`v1/${path}`, initOf(body, options), quick ? QUICK_MS : SLOW_MS));
}

/** @param {string} path @param {string} text */
async function postYaml(path, text) {
  const options = { body: text, headers: { "Content-Type": "application/yaml" } };
  return (await request(path, text, options)).json();
}

/** Also finds out whether the daemon is there. @param {AbortSignal} signal @returns {Promise<Welcome>} */
export const hello = async (signal) =>
  (await accepted(await probe("v1/hello", initOf({ version: 1 }, { signal })))).json();

/** @returns {Promise<WorldInfo[]>} */
export const listWorlds = async () =>
  (await (await request("list_worlds", {})).json()).worlds ?? [];

/** The reads that can look back do so while the link has a moment. @param {string} world @param {string} kind */
function asOfLink(world, kind) {
  const at = momentIn(world);
  const looksBack = at !== undefined && ["query", "list", "export_world", "digest"].includes(kind);
  return looksBack ? `${kind}?at=${at}ms` : kind;
}

/** @param {string} world @param {string} kind @param {object} body @param {RequestInit} [options] */
export const call = async (world, kind, body, options) =>
  (await request(pathOf(world, asOfLink(world, kind)), body, options)).json();

/** As `call`, but always of the present. @type {typeof call} */
export const callNow = async (world, kind, body, options) =>
  (await request(pathOf(world, kind), body, options)).json();

/** @param {string} world */
export const worldFile = async (world) => (await request(pathOf(world, "file"), undefined)).text();

export const sampleFile = async () =>
  (await accepted(await exchange("village.yaml", {}, QUICK_MS))).text();

/** To the world that the file names. @param {string} text @param {boolean} dryRun @returns {Promise<Applied>} */
export const applyFile = (text, dryRun) => postYaml(`file?dry_run=${dryRun}`, text);

/**
 * Throws if the first question fails. Each of the others has its own `error`.
 * @param {string} world @param {object[]} questions @param {object} [options] More of the Query.
 * @returns {Promise<{now: number, answers: Answer[]}>}
 */
export async function ask(world, questions, options) {
  const { timeMs = 0, answers = [] } = await call(world, "query", { questions, ...options });
  if (answers[0]?.error) throw new Refusal(answers[0].error);
  return { now: Number(timeMs), answers };
}

/** Throws if a step is refused or gets a notice, as a story would fail on either. @param {string} world @param {Step[]} steps */
export async function sendSteps(world, steps) {
  /** @type {Published} */
  const { refusals, notices } = await call(world, "steps", steps);
  if (refusals) throw new Refusal(refusals[0].error);
  if (notices) throw new Refusal(notices[0]);
}

/**
 * The messages of a stream of server-sent events, until it ends.
 * @param {string} world @param {string} kind @param {object} body @param {AbortSignal} signal
 */
export async function* stream(world, kind, body, signal) {
  const url = `v1/${pathOf(world, kind)}`;
  let rest = "";
  for await (const text of listen(url, initOf(body, { signal }), QUICK_MS, refuse)) {
    const events = (rest + text).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const data = /(?:^|\n)data: ([^\n]*)/.exec(event);
      if (!data) continue;
      const message = JSON.parse(data[1]);
      if (event.startsWith("event: error")) throw new Refusal(message.error ?? message);
      yield message;
    }
  }
}

/** @param {WorldFile} file */
export const toYaml = async (file) => (await request("convert", file)).text();

/** @param {string} text @returns {Promise<WorldFile>} */
export const fromYaml = (text) => postYaml("convert?json=true", text);
