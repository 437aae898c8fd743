import { ProtocolError, Reader, varInt } from "./fields.ts";
import type { Layout } from "./layouts.ts";
import type { Packet, PacketType, Received } from "./packets.ts";

export function encodePacket<T extends PacketType>(layout: Layout, packet: Packet<T>): Buffer {
  const entry = layout[packet.type];
  if (!entry) throw new ProtocolError(`${packet.type} cannot be sent at this point`);
  const [id, body] = entry;
  return Buffer.concat([varInt.write(id), body.write(packet)]);
}

export function decodePacket(layout: Layout, bytes: Buffer): Received {
  const reader = new Reader(bytes);
  const packetId = varInt.read(reader);
  for (const [type, [id, body]] of Object.entries(layout)) {
    if (id === packetId) return { ...body.read(reader), type, bytes } as Received;
  }
  return { type: "other", bytes };
}
