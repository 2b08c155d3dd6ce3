// The answers to the questions `reputation` and `rumour`, as protocol.d.ts has the others.
interface Answer {
  reputation?: Reputation;
  rumour?: Rumour;
}
interface Reputation {
  label?: string;
  character?: boolean;
  characters?: number;
  knownBy?: number;
  rememberedBy?: number;
  ill?: number;
  well?: number;
  bands: number[];
  worst?: State[];
  best?: State[];
  deeds?: KnownDeed[];
  deedCount?: number;
}
interface KnownDeed {
  key: string;
  id?: string;
  act: string;
  text: string;
  targets?: string[];
  targetCount?: number;
  happenedMs?: string;
  count?: number;
  effect?: number;
  alleged?: boolean;
  accident?: boolean;
  suffered?: number;
  saw?: number;
  heard?: number;
  heardByHop?: number[];
  pardoned?: number;
  hidden?: number;
}
interface Rumour {
  deed: KnownDeed;
  branches: Tellers[];
}
interface Tellers {
  tellers?: Teller[];
  count?: number;
}
interface Teller {
  name?: string;
  label?: string;
  knowing?: string;
  hops?: number;
  told?: number;
  reached?: number;
  learntMs?: string;
  belief?: number;
  worth?: number;
  pardoned?: boolean;
  hidden?: boolean;
}
