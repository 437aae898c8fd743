// Writes the few kinds of NBT that a level.dat and a chunk need.

export interface Tag {
  type: number;
  payload: Buffer;
}

export function byte(value: number): Tag {
  return { type: 1, payload: Buffer.of(value) };
}

export function int(value: number): Tag {
  const payload = Buffer.alloc(4);
  payload.writeInt32BE(value);
  return { type: 3, payload };
}

export function string(value: string): Tag {
  const text = Buffer.from(value);
  return { type: 8, payload: Buffer.concat([int(text.length).payload.subarray(2), text]) };
}

export function list(items: Tag[]): Tag {
  const head = [Buffer.of(items[0]?.type ?? 0), int(items.length).payload];
  return { type: 9, payload: Buffer.concat([...head, ...items.map(({ payload }) => payload)]) };
}

export function compound(fields: Record<string, Tag>): Tag {
  const named = Object.entries(fields).map(([name, tag]) => encode(tag, name));
  return { type: 10, payload: Buffer.concat([...named, Buffer.of(0)]) };
}

/** Takes the longs as their big-endian bytes. */
export function longArray(bytes: Buffer): Tag {
  return { type: 12, payload: Buffer.concat([int(bytes.length / 8).payload, bytes]) };
}

export function encode({ type, payload }: Tag, name = ""): Buffer {
  return Buffer.concat([Buffer.of(type), string(name).payload, payload]);
}
