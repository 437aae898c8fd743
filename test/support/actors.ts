import type { Actor } from "../../model/api/caller.ts";

export function admin(name: string): Actor {
  return { kind: "client", name, access: "write" };
}
