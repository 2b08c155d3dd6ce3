/** Messages to and from the bytes of a connection. protocol.md has the rules. */
import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "./pb.js";

const FRAME_BYTES_MAX = 1 << 20;
const PART_BYTES = FRAME_BYTES_MAX - 64;
const LENGTH_BYTES_MAX = 3; // Of a frame's length, as a varint.

export function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

export function encode(request: MessageInitShape<typeof pb.RequestSchema>): Uint8Array {
  return toBinary(pb.RequestSchema, create(pb.RequestSchema, request));
}

export function framed(message: Uint8Array): Buffer {
  if (message.length <= FRAME_BYTES_MAX) {
    return Buffer.concat([Buffer.from(varint(message.length)), message]);
  }
  const frames = [];
  for (let start = 0; start < message.length; start += PART_BYTES) {
    const end = start + PART_BYTES;
    const part = { data: message.subarray(start, end), last: end >= message.length };
    frames.push(framed(toBinary(pb.PartFrameSchema, create(pb.PartFrameSchema, { part }))));
  }
  return Buffer.concat(frames);
}

export class Unframer {
  #input = Buffer.alloc(0);
  #parts: Uint8Array[] = [];

  /** The replies that `data` completes. Throws at what is not the protocol. */
  *replies(data: Buffer): Generator<pb.Reply> {
    this.#input = Buffer.concat([this.#input, data]);
    for (let frame; (frame = this.#takeFrame());) {
      const reply = fromBinary(pb.ReplySchema, frame);
      if (reply.kind.case !== "part") {
        yield reply;
        continue;
      }
      this.#parts.push(reply.kind.value.data);
      if (reply.kind.value.last) {
        yield fromBinary(pb.ReplySchema, Buffer.concat(this.#parts.splice(0)));
      }
    }
  }

  #takeFrame(): Buffer | undefined {
    let size = 0;
    for (let start = 1; start <= LENGTH_BYTES_MAX; start++) {
      const byte = this.#input[start - 1];
      if (byte === undefined) return undefined;
      size |= (byte & 127) << (7 * (start - 1));
      if (byte > 127 || size > FRAME_BYTES_MAX) continue;
      if (start + size > this.#input.length) return undefined;
      const frame = this.#input.subarray(start, start + size);
      this.#input = this.#input.subarray(start + size);
      return frame;
    }
    throw new Error("a frame is too long");
  }
}
