/** The other side sent bytes that break the protocol. Parsers here throw nothing else. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

/** A position in bytes that came from the network. */
export class Reader {
  private offset = 0;

  constructor(private readonly bytes: Buffer) {}

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  take(count: number): Buffer {
    if (count < 0 || count > this.remaining) throw new ProtocolError("a field runs past the end");
    this.offset += count;
    return this.bytes.subarray(this.offset - count, this.offset);
  }
}

export interface Codec<T> {
  read(reader: Reader): T;
  write(value: T): Buffer;
}

export function decode<T>(codec: Codec<T>, bytes: Buffer): T {
  return codec.read(new Reader(bytes));
}

function fixed<T>(
  size: number,
  read: (bytes: Buffer) => T,
  write: (bytes: Buffer, value: T) => void,
): Codec<T> {
  return {
    read: (reader) => read(reader.take(size)),
    write(value) {
      const bytes = Buffer.alloc(size);
      write(bytes, value);
      return bytes;
    },
  };
}

export const boolean = fixed<boolean>(
  1,
  (bytes) => bytes.readUInt8() !== 0,
  (bytes, value) => bytes.writeUInt8(Number(value)),
);

export const unsignedShort = fixed<number>(
  2,
  (bytes) => bytes.readUInt16BE(),
  (bytes, value) => bytes.writeUInt16BE(value),
);

export const int = fixed<number>(
  4,
  (bytes) => bytes.readInt32BE(),
  (bytes, value) => bytes.writeInt32BE(value),
);

export const long = fixed<bigint>(
  8,
  (bytes) => bytes.readBigInt64BE(),
  (bytes, value) => bytes.writeBigInt64BE(value),
);

/** In lower case, with dashes. */
export const uuid = fixed<string>(
  16,
  (bytes) => bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  (bytes, value) => bytes.write(value.replaceAll("-", ""), "hex"),
);

export const varInt: Codec<number> = {
  read(reader) {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = reader.take(1).readUInt8();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new ProtocolError("a VarInt is longer than five bytes");
  },
  write(value) {
    const bytes = [];
    let left = value >>> 0;
    for (; left >= 0x80; left >>>= 7) bytes.push((left & 0x7f) | 0x80);
    return Buffer.from([...bytes, left]);
  },
};

/** Everything up to the end of the packet. */
export const rest: Codec<Buffer> = {
  read: (reader) => reader.take(reader.remaining),
  write: (value) => value,
};

export function byteArray(maxBytes: number): Codec<Buffer> {
  return {
    read(reader) {
      const length = varInt.read(reader);
      if (length > maxBytes) throw new ProtocolError(`a field is longer than ${maxBytes} bytes`);
      return reader.take(length);
    },
    write: (value) => Buffer.concat([varInt.write(value.length), value]),
  };
}

/** The limit is in UTF-16 units, as Java counts them. Each takes at most three bytes. */
export function string(maxLength = 32_767): Codec<string> {
  const bytes = byteArray(maxLength * 3);
  return {
    read(reader) {
      const value = bytes.read(reader).toString();
      if (value.length <= maxLength) return value;
      throw new ProtocolError(`a string is longer than ${maxLength} characters`);
    },
    write: (value) => bytes.write(Buffer.from(value)),
  };
}

export function optional<T>(codec: Codec<T>): Codec<T | undefined> {
  return {
    read: (reader) => (boolean.read(reader) ? codec.read(reader) : undefined),
    write: (value) =>
      value === undefined
        ? boolean.write(false)
        : Buffer.concat([boolean.write(true), codec.write(value)]),
  };
}

/** Fields, in the order in which they are listed. */
export function struct<T extends object>(fields: { [K in keyof T]: Codec<T[K]> }): Codec<T> {
  const names = Object.keys(fields) as (keyof T)[];
  return {
    read: (reader) =>
      Object.fromEntries(names.map((name) => [name, fields[name].read(reader)])) as T,
    write: (value) => Buffer.concat(names.map((name) => fields[name].write(value[name]))),
  };
}

/** For a packet whose last fields are always written the same and never read. */
export function followedBy<T>(codec: Codec<T>, ...tail: Buffer[]): Codec<T> {
  return {
    read: (reader) => codec.read(reader),
    write: (value) => Buffer.concat([codec.write(value), ...tail]),
  };
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new ProtocolError("a field is not valid JSON");
  }
}

/** A property of a value whose shape the other side chose. */
export function property(value: unknown, name: string): unknown {
  const present = typeof value === "object" && value !== null && Object.hasOwn(value, name);
  return present ? (value as Record<string, unknown>)[name] : undefined;
}
