import { crc32 } from "node:zlib";

/** A zip, or a jar, of these files, stored as they are. */
export function zipOf(files: Record<string, string | Buffer>): Buffer {
  const entries: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, content] = [Buffer.from(path), Buffer.from(text)];
    // Both headers hold these: the version, UTF-8 names, no compression, 1 January 1980, and sizes.
    const shared = [
      shorts(20, 0x800, 0, 0, 0x21),
      longs(crc32(content), content.length, content.length),
      shorts(name.length, 0),
    ];
    const entry = Buffer.concat([longs(0x04034b50), ...shared, name, content]);
    directory.push(
      longs(0x02014b50),
      shorts(20),
      ...shared,
      shorts(0, 0, 0),
      longs(0, offset),
      name,
    );
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const counts = shorts(0, 0, entries.length, entries.length);
  const end = [longs(0x06054b50), counts, longs(listing.length, offset), shorts(0)];
  return Buffer.concat([...entries, listing, ...end]);
}

function shorts(...values: number[]): Buffer {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function longs(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}
