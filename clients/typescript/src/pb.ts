/** Every message, schema and enum of proto/affect/v1. */
export * from "./gen/affect/v1/affect_pb.js";
export * from "./gen/affect/v1/event_pb.js";
export * from "./gen/affect/v1/past_pb.js";
export * from "./gen/affect/v1/protocol_pb.js";
export * from "./gen/affect/v1/query_pb.js";
export * from "./gen/affect/v1/world_pb.js";
