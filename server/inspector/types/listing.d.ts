// What counting, searching and anger read of the protocol. For tsc alone; it is not served.
interface CensusRequest {
  group?: string;
  search?: string;
  where?: string;
  rankBy?: string;
  toward?: string;
  angry?: boolean;
  sample?: number;
  limit?: number;
  cursor?: string;
  sorted?: boolean;
  after?: string;
  before?: string;
  countOnly?: boolean;
}
interface Grievance {
  toward?: string;
  anger: Anger;
  felt?: number;
}
interface Listed extends State {
  sortKey: string;
  grievance?: Grievance;
}
interface Slice {
  characters?: Listed[];
  cursor?: string;
  examined?: number;
  matched?: number;
  skipped?: number;
  dead?: number;
  moods?: { mood: string; count?: number }[];
  demeanours?: { demeanour: string; count?: number }[];
  groups?: { name: string; count?: number; members?: number }[];
}
interface LookedUp {
  kind: string;
  meant?: string;
  movedTo?: string;
}
interface Answer {
  grievances?: { grievances?: Grievance[]; count?: number };
  lookUp?: LookedUp;
}

interface Census {
  characters: number;
  /** By demeanour, with the dead as one more. */
  seems: Map<string, number>;
  moods: Map<string, number>;
  /** The characters in each, and its members, characters or not. */
  groups: Map<string, number>;
  members: Map<string, number>;
}
interface Matches {
  characters: Listed[];
  matched: number;
  earlier: number;
}
