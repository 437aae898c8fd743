// A map of any size, in valid region files. Below the surface every block is wool of a colour that
// follows from its place, so the files hardly compress, and a client can check any part of them.
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { byte, compound, encode, int, list, longArray, string } from "./nbt.ts";
import { MINECRAFT_VERSION } from "./parts.ts";

export interface Position {
  x: number;
  y: number;
  z: number;
}

const DATA_VERSION = 4671;
const SECTOR_BYTES = 4096;
const HEADER_SECTORS = 2;
const CHUNK_SECTORS = 6;
const REGION_SIDE = 32;
const REGION_CHUNKS = REGION_SIDE ** 2;
const ZLIB = 2;
/** From the bottom of the world up to where players spawn, at y = 64. */
const SECTIONS = [-4, -3, -2, -1, 0, 1, 2, 3];
/** Sixteen, so that any four bits name one. */
const BLOCKS = `white orange magenta light_blue yellow lime pink gray
  light_gray cyan purple blue brown green red black`
  .split(/\s+/)
  .map((colour) => `${colour}_wool`);
const PALETTE = list(BLOCKS.map((name) => compound({ Name: string(`minecraft:${name}`) })));

/** Its regions lie in a row, eastwards from the spawn. */
export class LobbyMap {
  private readonly chunks: number;

  constructor(megabytes: number) {
    this.chunks = Math.ceil((megabytes * 2 ** 20) / (CHUNK_SECTORS * SECTOR_BYTES));
  }

  /** Takes the level's folder, such as `lobby/world`. */
  async write(folder: string): Promise<void> {
    await mkdir(join(folder, "region"), { recursive: true });
    const Version = compound({ Name: string(MINECRAFT_VERSION), Id: int(DATA_VERSION) });
    const level = compound({ Data: compound({ DataVersion: int(DATA_VERSION), Version }) });
    await writeFile(join(folder, "level.dat"), gzipSync(encode(level)));
    for (const [region, chunks] of this.regionSizes().entries()) {
      await writeFile(join(folder, "region", `r.${region}.0.mca`), regionFile(region, chunks));
    }
  }

  /** What a client must see: a block in the last chunk of each region file. */
  landmarks(): { position: Position; block: string }[] {
    return this.regionSizes().map((chunks, region) => {
      const { chunkX, chunkZ } = placeOf(region, chunks - 1);
      const position = { x: chunkX * 16 + 5, y: 63, z: chunkZ * 16 + 9 };
      return { position, block: blockAt(position) };
    });
  }

  private regionSizes(): number[] {
    return Array.from({ length: Math.ceil(this.chunks / REGION_CHUNKS) }, (_, region) =>
      Math.min(REGION_CHUNKS, this.chunks - region * REGION_CHUNKS),
    );
  }
}

function placeOf(region: number, index: number): { chunkX: number; chunkZ: number } {
  return {
    chunkX: region * REGION_SIDE + (index % REGION_SIDE),
    chunkZ: Math.floor(index / REGION_SIDE),
  };
}

function regionFile(region: number, chunks: number): Buffer {
  const file = Buffer.alloc((HEADER_SECTORS + chunks * CHUNK_SECTORS) * SECTOR_BYTES);
  for (let index = 0; index < chunks; index++) {
    const { chunkX, chunkZ } = placeOf(region, index);
    // Stored as it is, since compressing noise only takes time.
    const data = deflateSync(chunkOf(chunkX, chunkZ), { level: 0 });
    if (data.length + 5 > CHUNK_SECTORS * SECTOR_BYTES) throw new Error("a chunk is too large");
    const sector = HEADER_SECTORS + index * CHUNK_SECTORS;
    file.writeUInt32BE((sector << 8) | CHUNK_SECTORS, index * 4);
    const afterLength = file.writeUInt32BE(data.length + 1, sector * SECTOR_BYTES);
    data.copy(file, file.writeUInt8(ZLIB, afterLength));
  }
  return file;
}

function chunkOf(chunkX: number, chunkZ: number): Buffer {
  const sections = SECTIONS.map((y) =>
    compound({
      Y: byte(y),
      block_states: compound({ palette: PALETTE, data: longArray(noise(chunkX, y, chunkZ)) }),
    }),
  );
  return encode(
    compound({
      DataVersion: int(DATA_VERSION),
      xPos: int(chunkX),
      zPos: int(chunkZ),
      Status: string("minecraft:full"),
      sections: list(sections),
    }),
  );
}

/** Four bits for each block of a section. */
function noise(chunkX: number, sectionY: number, chunkZ: number): Buffer {
  const hash = createHash("shake128", { outputLength: 16 ** 3 / 2 });
  return hash.update(`${chunkX} ${sectionY} ${chunkZ}`).digest();
}

/** A long holds one row of a section, with x = 0 in its lowest bits. */
function blockAt({ x, y, z }: Position): string {
  const row = noise(x >> 4, y >> 4, z >> 4).readBigUInt64BE(((y & 15) * 16 + (z & 15)) * 8);
  return BLOCKS[Number((row >> BigInt((x & 15) * 4)) & 15n)]!;
}
