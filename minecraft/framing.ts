import { deflateSync, inflateSync } from "node:zlib";
import { ProtocolError, Reader, rest, varInt } from "./fields.ts";

const LENGTH_BYTES = 3;
/** The most that a frame's length can say. */
export const MAX_PACKET_BYTES = 2 ** (7 * LENGTH_BYTES) - 1;

/** Cuts a stream into packets, and frames packets for it. */
export class Framing {
  /** Packets of at least this many bytes are compressed. Negative while compression is off. */
  compressionThreshold = -1;
  private unread: Buffer = Buffer.alloc(0);

  /** The limit holds for a packet both as it is sent and once it is inflated. */
  constructor(private readonly maxPacketBytes = MAX_PACKET_BYTES) {}

  push(chunk: Buffer): void {
    this.unread = this.unread.length === 0 ? chunk : Buffer.concat([this.unread, chunk]);
  }

  /** The next whole packet. They come one at a time, since one may turn compression on. */
  next(): Buffer | undefined {
    const prefix = this.unread.subarray(0, LENGTH_BYTES);
    if (prefix.every((byte) => byte >= 0x80)) {
      if (prefix.length < LENGTH_BYTES) return undefined;
      throw new ProtocolError("a frame's length is longer than three bytes");
    }
    const reader = new Reader(this.unread);
    const length = this.readLength(reader);
    if (reader.remaining < length) return undefined;
    const frame = reader.take(length);
    this.unread = rest.read(reader);
    return this.compressionThreshold < 0 ? frame : this.inflate(new Reader(frame));
  }

  frame(packet: Buffer): Buffer {
    const body = this.compressionThreshold < 0 ? packet : this.deflate(packet);
    return Buffer.concat([varInt.write(body.length), body]);
  }

  private readLength(reader: Reader): number {
    const length = varInt.read(reader);
    if (length >= 0 && length <= this.maxPacketBytes) return length;
    throw new ProtocolError(`a packet is longer than ${this.maxPacketBytes} bytes`);
  }

  private deflate(packet: Buffer): Buffer {
    return packet.length < this.compressionThreshold
      ? Buffer.concat([varInt.write(0), packet])
      : Buffer.concat([varInt.write(packet.length), deflateSync(packet)]);
  }

  private inflate(reader: Reader): Buffer {
    const length = this.readLength(reader);
    if (length === 0) return rest.read(reader);
    let packet;
    try {
      packet = inflateSync(rest.read(reader), { maxOutputLength: length });
    } catch (cause) {
      throw new ProtocolError("a compressed packet is corrupt or longer than it claims", { cause });
    }
    if (packet.length < length) throw new ProtocolError("a packet is shorter than it claims");
    return packet;
  }
}
