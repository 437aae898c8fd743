// Network NBT, whose root has no name. All of it is read; only what text needs is written.
import { int, ProtocolError, type Reader, unsignedShort } from "./fields.ts";

const Tag = {
  end: 0,
  byte: 1,
  short: 2,
  int: 3,
  long: 4,
  float: 5,
  double: 6,
  byteArray: 7,
  string: 8,
  list: 9,
  compound: 10,
  intArray: 11,
  longArray: 12,
} as const;

const MAX_DEPTH = 128;
/** What is sure to fit in 65,535 bytes. Text can quote a player, so more is cut and not refused. */
const MAX_STRING_LENGTH = 21_845;

export interface Compound {
  [name: string]: string | Compound[] | undefined;
}

/** Returns what JSON.parse would for the same data, but for a long, which is a bigint. */
export function readNbt(reader: Reader): unknown {
  return readPayload(reader, readTag(reader), 0);
}

export function writeNbt(root: Compound): Buffer {
  return Buffer.concat([Buffer.of(Tag.compound), writeCompound(root)]);
}

function readTag(reader: Reader): number {
  return reader.take(1).readUInt8();
}

function readPayload(reader: Reader, tag: number, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new ProtocolError("NBT is nested too deeply");
  switch (tag) {
    case Tag.byte:
      return reader.take(1).readInt8();
    case Tag.short:
      return reader.take(2).readInt16BE();
    case Tag.int:
      return reader.take(4).readInt32BE();
    case Tag.long:
      return reader.take(8).readBigInt64BE();
    case Tag.float:
      return reader.take(4).readFloatBE();
    case Tag.double:
      return reader.take(8).readDoubleBE();
    case Tag.string:
      return readString(reader);
    case Tag.byteArray:
      return readList(reader, Tag.byte, depth);
    case Tag.intArray:
      return readList(reader, Tag.int, depth);
    case Tag.longArray:
      return readList(reader, Tag.long, depth);
    case Tag.list:
      return readList(reader, readTag(reader), depth);
    case Tag.compound:
      return readCompound(reader, depth);
    default:
      throw new ProtocolError(`NBT has no value of type ${tag}`);
  }
}

function readList(reader: Reader, tag: number, depth: number): unknown[] {
  const length = int.read(reader);
  if (length > reader.remaining) throw new ProtocolError("an NBT list runs past the end");
  return Array.from({ length }, () => readPayload(reader, tag, depth + 1));
}

function readCompound(reader: Reader, depth: number): unknown {
  const entries: [string, unknown][] = [];
  for (let tag = readTag(reader); tag !== Tag.end; tag = readTag(reader)) {
    entries.push([readString(reader), readPayload(reader, tag, depth + 1)]);
  }
  return Object.fromEntries(entries);
}

function writeCompound(compound: Compound): Buffer {
  const entries = Object.entries(compound).flatMap(([name, value]) => {
    if (value === undefined) return [];
    return typeof value === "string"
      ? [Buffer.of(Tag.string), writeString(name), writeString(value)]
      : [Buffer.of(Tag.list), writeString(name), writeList(value)];
  });
  return Buffer.concat([...entries, Buffer.of(Tag.end)]);
}

function writeList(items: Compound[]): Buffer {
  const header = [Buffer.of(Tag.compound), int.write(items.length)];
  return Buffer.concat([...header, ...items.map(writeCompound)]);
}

// Strings are in Java's modified UTF-8: each UTF-16 unit by itself, and NUL in two bytes.
function readString(reader: Reader): string {
  const units: number[] = [];
  for (const byte of reader.take(unsignedShort.read(reader))) {
    if (byte < 0x80) units.push(byte);
    else if (byte < 0xc0) units.push(((units.pop() ?? 0) << 6) | (byte & 0x3f));
    else units.push(byte & (byte < 0xe0 ? 0x1f : 0x0f));
  }
  return units.map((unit) => String.fromCharCode(unit)).join("");
}

function writeString(value: string): Buffer {
  const characters = value.split("", MAX_STRING_LENGTH);
  const bytes = characters.flatMap((character) => {
    const unit = character.charCodeAt(0);
    if (unit > 0 && unit < 0x80) return [unit];
    if (unit < 0x800) return [0xc0 | (unit >> 6), 0x80 | (unit & 0x3f)];
    return [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f)];
  });
  return Buffer.concat([unsignedShort.write(bytes.length), Buffer.from(bytes)]);
}
