/** A real daemon with the village, and clients of `affect mcp` from the protocol's own SDK. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BIN = resolve(process.env.AFFECT_BIN ?? join(ROOT, "build/bin"));
export const INFO = { name: "test", version: "1" };

class Village {
  address = "127.0.0.1:0";
  token = "";
  folder = mkdtempSync(join(tmpdir(), "affect-"));

  constructor(test) {
    this.test = test;
  }

  async start() {
    const options = ["--data", this.folder, "--listen", this.address, "--http", "127.0.0.1:0"];
    this.daemon = spawn(join(BIN, "affectd"), options, { stdio: ["ignore", "pipe", "ignore"] });
    const [ready] = await once(this.daemon.stdout, "data");
    this.address = /tcp=(\S+)/.exec(ready)[1];
  }

  async kill() {
    this.daemon.kill("SIGKILL");
    await once(this.daemon, "exit");
  }

  environment(token = this.token) {
    return { PATH: BIN, AFFECT_SERVER: this.address, AFFECT_TOKEN: token };
  }

  affect(...args) {
    return execFileSync("affect", args, { env: this.environment(), encoding: "utf8" }).trim();
  }

  tokenFor(role, ...options) {
    this.token ||= this.affect("token", "create", "root", "--role", "admin");
    return this.affect("token", "create", role + options.length, "--role", role, ...options);
  }

  server(options = [], token) {
    return { command: "affect", args: ["mcp", ...options], env: this.environment(token) };
  }

  /** The SDK checks a tool's structured content only once it has listed the tools. */
  async connect(options, token) {
    const client = new Client(INFO);
    await client.connect(new StdioClientTransport(this.server(options, token)));
    this.test.after(() => client.close());
    await client.listTools();
    return client;
  }
}

export async function village(test) {
  const made = new Village(test);
  await made.start();
  test.after(async () => {
    await made.kill();
    rmSync(made.folder, { recursive: true });
  });
  made.affect("apply", join(ROOT, "deploy/scenes/village.yaml"));
  return made;
}

export const toolNames = async (client) => (await client.listTools()).tools.map((it) => it.name);

async function textOf(client, name, given, isError) {
  const result = await client.callTool({ name, arguments: given });
  assert.equal(result.isError, isError, result.content[0].text);
  return result.content[0].text;
}

export const answer = (client, name, given) => textOf(client, name, given, false);
export const failure = (client, name, given) => textOf(client, name, given, true);
