// What the map and a character's relations read, as in protocol.d.ts.
interface Introduction {
  name: string;
  label?: string;
  dead?: boolean;
  character?: boolean;
  group?: boolean;
  members?: number;
  groups?: string[];
  ties?: { to: string; kind: string }[];
  tieCount?: number;
  opinions?: { of: string; opinion?: number }[];
  opinionCount?: number;
  leaders?: string[];
}
type Reading = "trust" | "respect" | "attraction" | "attachment" | "familiarity";
interface Relationship extends Partial<Record<Reading, number>> {
  stage?: string;
  tie?: string;
}
interface Answer {
  introduction?: Introduction;
}
interface State {
  relationship?: Relationship;
}
interface Why extends Partial<Record<Reading, Reason[]>> {}
interface Reason {
  feeling?: Feeling;
}

/** How one side of a pair stands toward the other. */
interface PairSide {
  who: Introduction;
  /** A group's is the mean of its living characters. A player has none. */
  opinion?: number;
  /** What the other is to this one. */
  tie?: string;
  /** Whether this one is in the other. */
  member?: boolean;
}
type Pair = [PairSide, PairSide];
/** How many of some kind a map draws, and how many there are. */
interface Share {
  what: string;
  drawn: number;
  all: number;
  /** To where all of them are listed. */
  link?: string;
}
interface Circle {
  centre: Introduction;
  others: Introduction[];
  /** The centre is first in each of its pairs, and those come first. */
  pairs: Pair[];
  shares: Share[];
}
interface Point {
  x: number;
  y: number;
}
