export { VillageRoom, type Identity } from "./room.js";
export { Player, Villager, VillageState } from "./state.js";
