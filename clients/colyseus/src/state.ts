/** What Colyseus keeps in step on the players' machines. */
import { Encoder, MapSchema, Schema, type, view } from "@colyseus/schema";

// A state with views reaches its clients garbled if it outgrows this, which is 8 KiB by default.
Encoder.BUFFER_SIZE = Math.max(Encoder.BUFFER_SIZE, 1 << 20);

export class Villager extends Schema {
  @type("string") label = "";
  @type("string") place = "";
  /** An everyday word, such as "calm" or "irritable". It is "dead" for the dead. */
  @type("string") mood = "";
  /** How it feels, in a sentence or two. */
  @type("string") line = "";
}

export class Player extends Schema {
  @type("string") label = "";
  @type("string") place = "";
  /** By villager. Only this player's own client gets them. */
  @view() @type({ map: "float64" }) prices = new MapSchema<number>();
}

export class VillageState extends Schema {
  /** By their names in the world. */
  @type({ map: Villager }) villagers = new MapSchema<Villager>();
  /** By session id. */
  @type({ map: Player }) players = new MapSchema<Player>();
}
