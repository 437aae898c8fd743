// What `usher delete` takes.
import * as z from "zod";
import type { Kind } from "../resources/kinds.ts";

interface Deletable {
  kind: Kind;
  plural: string;
  /** It has players, and stays until they have left. */
  drains: boolean;
}

/** By the word that names it on the command line. */
export const DELETABLE = {
  network: { kind: "Network", plural: "networks", drains: false },
  proxygroup: { kind: "ProxyGroup", plural: "proxygroups", drains: true },
  servergroup: { kind: "ServerGroup", plural: "servergroups", drains: true },
  proxy: { kind: "Pod", plural: "proxies", drains: true },
  server: { kind: "Server", plural: "servers", drains: true },
  allocation: { kind: "Allocation", plural: "allocations", drains: false },
  configmap: { kind: "ConfigMap", plural: "configmaps", drains: false },
  secret: { kind: "Secret", plural: "secrets", drains: false },
} as const satisfies Record<string, Deletable>;
export type DeletableKind = keyof typeof DELETABLE;

export const Reference = z.object({
  kind: z.enum(Object.keys(DELETABLE) as DeletableKind[]),
  name: z.string().min(1),
});
export type Reference = z.infer<typeof Reference>;

/** Holds the object's UID while it has yet to go. */
export const Deletion = z.object({ lingering: z.string().optional() });
export type Deletion = z.infer<typeof Deletion>;
