// The parts of proto/affect/v1 about a world's past, written as in protocol.d.ts.
interface WorldInfo {
  historySinceMs?: string;
  command?: string;
  course?: string;
}
interface Recorded {
  command?: string;
}
interface Sample {
  timeMs?: string;
  mood?: Pad;
  feelings?: { emotion: string; intensity?: number }[];
  opinion?: number;
  toward?: string;
}
interface Entry {
  timeMs?: string;
  command?: string;
  text: string;
  kind?: string;
  by?: string[];
  to?: string[];
  before?: Sample;
  after?: Sample;
}
interface Chronicle {
  sinceMs?: string;
  entries?: Entry[];
  entriesOmitted?: string;
  samples?: Sample[];
  cursor?: string;
}
