// level.dat: one named compound of NBT, in gzip.
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import * as z from "zod";
import { Reader } from "./fields.ts";
import { readNbt } from "./nbt.ts";

const MAX_BYTES = 64 * 2 ** 20;

const Level = z.object({ Data: z.object({ Version: z.object({ Name: z.string() }) }) });

/** The Minecraft that saved it last. Undefined before 1.9. Throws if the file is damaged. */
export async function versionOfLevel(file: Buffer): Promise<string | undefined> {
  const nbt = await promisify(gunzip)(file, { maxOutputLength: MAX_BYTES });
  const nameless = Buffer.concat([nbt.subarray(0, 1), nbt.subarray(3 + nbt.readUInt16BE(1))]);
  return Level.safeParse(readNbt(new Reader(nameless))).data?.Data.Version.Name;
}
