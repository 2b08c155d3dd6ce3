export { Client, type ClientOptions, type Names, type SpeechTool } from "./client.js";
export { AffectError, QueueFullError } from "./errors.js";
export { Code, Demeanour, Detail, Emotion, Mood, Pronouns, Tag } from "./pb.js";
export * as pb from "./pb.js";
export type { RequestInit } from "./lanes.js";
export type { EventInit } from "./queue.js";
export type { Moment } from "./steps.js";
export type { Stream, Subscription, Update, Watch } from "./streams.js";
export type { Pair, State, Value, Values } from "./values.js";
