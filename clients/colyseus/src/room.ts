/** A room that reports its players' deeds to affectd, and shows how the villagers take them. */
import { logger, Room, type Client } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { AffectError, Code, Demeanour, Detail } from "affect-client";
import type { Client as Affect, State, Subscription } from "affect-client";
import { Player, Villager, VillageState } from "./state.js";

/** What `onAuth` returns. Without an `onAuth`, each visit is by a new guest. */
export interface Identity {
  /** The world knows the player as `player_` and this, so no account can pass for a villager. */
  account: string;
  /** What villagers call the player. */
  label?: string;
}

interface Visit {
  /** In the world. */
  name: string;
  player: Player;
  nextActMs: number;
}

const ACCOUNT = /^[!-~]{1,128}$/;
const PRICE_STEP = 0.01;
const CLOSE_FAILED = 4500; // A WebSocket close code, from the range for applications.

export abstract class VillageRoom extends Room<VillageState> {
  /** One for all rooms. The room never closes it. */
  abstract readonly affect: Affect;
  /** Each place, and the characters who start there. Players start in the first. */
  abstract readonly places: Readonly<Record<string, readonly string[]>>;
  /** The acts that a player may ask for. Server code can `report` any other. */
  abstract readonly acts: readonly string[];
  /** The least time between two acts that one client asks for. */
  cooldownMs = 1000;

  override state = new VillageState();
  readonly #visits = new Map<string, Visit>();
  #stream: Subscription<"price"> | undefined;

  get #cast(): string[] {
    return Object.values(this.places).flat();
  }

  // Nothing here waits for the daemon, so players come and go during an outage too.
  override onCreate(): void {
    if (!this.#cast.length) throw new Error("the room's `places` name no character");
    for (const name of this.#cast) this.#villager(name);
    this.#follow();
    this.#answer("walk", (client, place) => this.#walk(client, place));
    this.#answer("act", (client, deed) => this.#act(client, deed));
  }

  override onJoin(client: Client, _options?: unknown, identity?: Identity): void {
    const name = nameOf(client, identity);
    const player = new Player();
    player.label = identity?.label ?? "the stranger";
    player.place = Object.keys(this.places)[0] ?? "";
    this.affect.queue({ case: "label", value: { who: name, label: player.label } });
    this.#visits.set(client.sessionId, { name, player, nextActMs: 0 });
    this.state.players.set(client.sessionId, player);
    client.view = new StateView();
    client.view.add(player);
    this.#follow();
  }

  override onLeave(client: Client): void {
    this.#visits.delete(client.sessionId);
    this.state.players.delete(client.sessionId);
    this.#follow();
  }

  override onDispose(): void {
    this.#stream?.cancel();
    this.#stream = undefined;
  }

  /**
   * Reports a deed of that client's player, seen by the other villagers in the player's place.
   * It checks nothing, so it is for what the server has decided. Throws if the queue is full.
   */
  report(client: Client, act: string, to: string): void {
    const { name, player } = this.#visit(client);
    const seenBy = [...this.state.villagers]
      .filter(([who, { place }]) => who !== to && place === player.place)
      .map(([who]) => who);
    this.affect.act(act, { by: name, to, seenBy, at: player.place });
  }

  /** `obey` gives the reason if it refuses, which the client gets as the message "refused". */
  #answer(type: string, obey: (client: Client, message: unknown) => string | undefined): void {
    this.onMessage(type, (client, message: unknown) => {
      const reason = obey(client, message);
      if (reason) client.send("refused", reason);
    });
  }

  #walk(client: Client, place: unknown): string | undefined {
    if (typeof place !== "string" || !Object.hasOwn(this.places, place)) return "no such place";
    this.#visit(client).player.place = place;
    return undefined;
  }

  /** Only `act` and `to` are read: the actor and the witnesses are the server's to say. */
  #act(client: Client, deed: unknown): string | undefined {
    const visit = this.#visit(client);
    const { act, to } = (deed ?? {}) as Record<string, unknown>;
    if (typeof act !== "string" || !this.acts.includes(act)) return "no such act";
    if (typeof to !== "string" || this.state.villagers.get(to)?.place !== visit.player.place) {
      return "no such villager here";
    }
    if (performance.now() < visit.nextActMs) return "too soon";
    visit.nextActMs = performance.now() + this.cooldownMs;
    try {
      this.report(client, act, to);
      return undefined;
    } catch (error) {
      if (error instanceof AffectError) return "try again later";
      throw error;
    }
  }

  #visit({ sessionId }: Client): Visit {
    const visit = this.#visits.get(sessionId);
    if (!visit) throw new Error(`the client ${sessionId} is not in this room`);
    return visit;
  }

  /** Adds it to the state if it is not there, as when a rewind has brought it back. */
  #villager(name: string): Villager {
    let villager = this.state.villagers.get(name);
    if (!villager) {
      villager = new Villager();
      villager.place = Object.entries(this.places).find(([, all]) => all.includes(name))?.[0] ?? "";
      this.state.villagers.set(name, villager);
    }
    return villager;
  }

  #show({ name, label, dead, demeanour }: State): void {
    const villager = this.#villager(name);
    villager.label = label || name;
    villager.mood = dead ? "dead" : Demeanour[demeanour].toLowerCase();
    this.affect.describe(name).then(
      (line) => (villager.line = line),
      () => undefined, // It keeps its last line until its next change.
    );
  }

  #showPrices(stream: Subscription<"price">): void {
    for (const who of this.#cast) {
      for (const { name, player } of this.#visits.values()) {
        const { price } = stream.valuesToward(who, name);
        if (typeof price === "number") player.prices.set(who, price);
        else player.prices.delete(who);
      }
    }
  }

  /** One stream serves all who are in the room, and is replaced when they change. */
  #follow(cast = this.#cast): void {
    const stream = this.affect.subscribe(cast, {
      towardEach: [...this.#visits.values()].map(({ name }) => name),
      outputs: ["price"],
      threshold: PRICE_STEP,
      detail: Detail.BRIEF,
    });
    this.#stream?.cancel();
    this.#stream = stream;
    stream.on("update", ({ characters, gone }) => {
      for (const name of gone) this.state.villagers.delete(name);
      for (const state of characters) this.#show(state);
      if (stream.live) this.#showPrices(stream); // A snapshot may have more pairs to come.
    });
    stream.on("end", (error) => void this.#recover(stream, cast, error));
  }

  /** Goes on without villagers that the world lacks, or else closes, as the state would freeze. */
  async #recover(stream: Subscription<"price">, cast: string[], error: AffectError): Promise<void> {
    const lacking = new Set<string>();
    const seek = (name: string) =>
      this.affect
        .describe(name)
        .catch((reason: unknown) => isNotFound(reason) && lacking.add(name));
    if (isNotFound(error)) await Promise.all(cast.map(seek));
    if (stream !== this.#stream) return;
    const rest = cast.filter((name) => !lacking.has(name));
    if (lacking.size && rest.length) {
      logger.warn(`room ${this.roomId} lacks a villager: affectd: ${error.message}`);
      for (const name of lacking) this.state.villagers.delete(name);
      this.#follow(rest);
    } else {
      logger.error(`room ${this.roomId} is closing: affectd: ${error.message}`);
      this.clock.setTimeout(() => void this.disconnect(CLOSE_FAILED), 0); // Not while it is made.
    }
  }
}

function isNotFound(error: unknown): boolean {
  return error instanceof AffectError && error.code === Code.NOT_FOUND;
}

function nameOf({ sessionId }: Client, identity: Partial<Identity> | undefined): string {
  if (!identity) return `guest_${sessionId}`;
  if (typeof identity.account === "string" && ACCOUNT.test(identity.account)) {
    return `player_${identity.account}`;
  }
  throw new Error("onAuth must return an `account` of 1 to 128 ASCII characters, with no spaces");
}
