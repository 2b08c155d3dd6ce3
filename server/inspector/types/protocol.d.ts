// The parts of proto/affect/v1 that the inspector reads, in protobuf's JSON mapping: a field that
// is zero or empty is left out, and a 64-bit integer is a string. For tsc alone; it is not served.
interface Pad {
  pleasure?: number;
  arousal?: number;
  dominance?: number;
}
interface Value {
  number?: number;
  truth?: boolean;
  word?: string;
}
interface Fault {
  code?: string;
  message: string;
}
interface Welcome {
  daemon: string;
  role: string;
  readOnly?: boolean;
  place?: Place;
}
interface Place {
  address?: string;
  http?: string;
}
interface WorldInfo {
  name: string;
  characters?: number;
  timeMs?: string;
  clock?: string;
  scale?: number;
  paused?: boolean;
  saved?: boolean;
  createdWallMs?: string;
  place?: Place;
}
interface Feeling {
  emotion: string;
  intensity?: number;
  peak?: number;
  onsetMs?: string;
  endsMs?: string;
  concern?: boolean;
  cause?: string;
  by?: string;
  toward?: string;
  goal?: string;
}
interface Memory {
  kind: string;
  id?: string;
  act?: string;
  actor?: string;
  target?: string;
  count?: number;
  happenedMs?: string;
  learntMs?: string;
  tellers?: string[];
  belief?: number;
  worth?: number;
  pardoned?: boolean;
  deed?: string;
  text: string;
}
interface Thought {
  name?: string;
  memory?: Memory;
  activation?: number;
  valence?: number;
  strength?: number;
}
interface Anger {
  temper?: string;
  grudge?: string;
  level?: number;
  shown?: number;
  held?: number;
}
interface Goal {
  name: string;
  want: string;
  importance?: number;
  loss?: number;
  beliefs?: { fact: string; value: Value; final?: boolean; outdated?: boolean }[];
}
interface State extends Pad {
  name: string;
  label?: string;
  dead?: boolean;
  demeanour?: string;
  mood?: string;
  moodStrength?: string;
  dominant?: string;
  intensity?: number;
  opinion?: number;
  anger?: Anger;
  condition?: string;
  rank?: number;
  outputs?: { name: string; value?: Value }[];
  levels?: { emotion: string; intensity?: number }[];
  feelings?: Feeling[];
  prospects?: { emotion: string; strength?: number; cause?: string }[];
  personality?: Record<string, number>;
  defaultMood?: Pad;
  moodShift?: Pad;
  archetype?: string;
  groups?: string[];
  opinions?: { of: string; opinion?: number }[];
  goals?: Goal[];
  inMind?: Thought[];
  attention?: Thought;
}
interface Reason {
  text: string;
  weight?: number;
}
interface Why {
  state: State;
  feelings?: Reason[];
  mood?: Reason[];
  opinion?: Reason[];
  anger?: Reason[];
  threat?: Reason[];
}
interface Answer {
  state?: State;
  value?: Value;
  error?: Fault;
  why?: Why;
  memories?: { memories?: Memory[] };
  thoughts?: { thoughts?: Thought[] };
  description?: { text?: string };
  acts?: { acts?: { name: string }[] };
  groups?: { groups?: { name: string; members?: number }[] };
}
interface Profile {
  archetype?: string;
  extends?: string;
  count?: number;
  vary?: number;
}
interface Definition {
  characters?: Record<string, Profile>;
  archetypes?: Record<string, Profile>;
  outputs?: object;
}
interface Published {
  timeMs?: string;
  refusals?: { event?: number; error: Fault }[];
  notices?: Fault[];
}
interface Applied {
  world: string;
  created?: boolean;
  charactersAdded?: number;
  charactersChanged?: number;
  charactersRemoved?: number;
  losses?: { kind: string; count: string }[];
  changes?: { kind: string; path: string[] }[];
}
interface Recorded {
  timeMs?: string;
  events?: { waitMs?: string }[];
  steps?: Step[];
  skipped?: number | string;
}

/** A step of docs/reference/design/worlds.md. Its keyword comes first. */
type Step = Record<string, unknown>;
type Child = Node | string | false | null | undefined | Child[];

/** What a view is given. It lasts until the link's world, view, name or moment changes. */
interface Page {
  world: WorldInfo;
  name: string;
  /** The world time that is shown, unless it is the present. `world` is always of the present. */
  at?: number;
  params: URLSearchParams;
  welcome: Welcome;
  signal: AbortSignal;
  /** Called when only the link's parameters have changed. */
  onParams: (() => void)[];
}
