import { createHash } from "node:crypto";
import { decode, uuid } from "./fields.ts";

/** The UUID that a server in offline mode gives a name: version 3, with no namespace. */
export function offlineUuid(name: string): string {
  const hash = createHash("md5").update(`OfflinePlayer:${name}`).digest();
  hash.writeUInt8((hash.readUInt8(6) & 0x0f) | 0x30, 6);
  hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
  return decode(uuid, hash);
}
