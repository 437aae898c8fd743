// Usher's own kinds, with all that their CRDs and their reference page say beyond the schemas.
import type * as z from "zod";
import { AllocationSpec, AllocationStatus } from "../../model/resources/allocation.ts";
import type { Kind } from "../../model/resources/kinds.ts";
import { NetworkSpec, NetworkStatus } from "../../model/resources/network.ts";
import { ProxyGroupSpec, ProxyGroupStatus } from "../../model/resources/proxy-group.ts";
import { ServerGroupSpec, ServerGroupStatus } from "../../model/resources/server-group.ts";
import { ServerSpec, ServerStatus } from "../../model/resources/server.ts";

export interface Column {
  name: string;
  type: "string" | "integer" | "date";
  jsonPath: string;
}

export interface Definition {
  kind: Kind;
  description: string;
  spec: z.ZodType;
  status: z.ZodObject;
  columns: Column[];
  /** Whether people name it, in which case the name must be fit to begin a pod's. */
  namedByUser: boolean;
  scalable: boolean;
}

const text = (name: string, jsonPath: string): Column => ({ name, type: "string", jsonPath });
const count = (name: string, jsonPath: string): Column => ({ name, type: "integer", jsonPath });
const AGE: Column = { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" };

export const DEFINITIONS: Definition[] = [
  {
    kind: "Network",
    description: "What the groups of a namespace share. A namespace has one.",
    spec: NetworkSpec.prefault({}),
    status: NetworkStatus,
    columns: [text("Ready", '.status.conditions[?(@.type=="Ready")].status'), AGE],
    namedByUser: true,
    scalable: false,
  },
  {
    kind: "ProxyGroup",
    description: "Velocity proxies behind one address.",
    spec: ProxyGroupSpec,
    status: ProxyGroupStatus,
    columns: [
      count("Ready", ".status.readyReplicas"),
      text("Address", ".status.address"),
      count("Players", ".status.players"),
      text("Changeover", ".status.changeover"),
      AGE,
    ],
    namedByUser: true,
    scalable: true,
  },
  {
    kind: "ServerGroup",
    description: "Game servers that are made from one template.",
    spec: ServerGroupSpec,
    status: ServerGroupStatus,
    columns: [
      text("Type", ".spec.type"),
      count("Ready", ".status.readyReplicas"),
      count("Replicas", ".status.replicas"),
      count("Players", ".status.players"),
      count("Free", ".status.freeSlots"),
      text("Changeover", ".status.changeover"),
      AGE,
    ],
    namedByUser: true,
    scalable: true,
  },
  {
    kind: "Server",
    description: "One game server. The operator makes it, and its pod has the same name.",
    spec: ServerSpec,
    status: ServerStatus,
    columns: [
      text("Group", ".spec.groupRef.name"),
      text("Phase", ".status.phase"),
      count("Players", ".status.players"),
      count("Slots", ".status.slots"),
      text("Door", ".status.door"),
      AGE,
    ],
    namedByUser: false,
    scalable: false,
  },
  {
    kind: "Allocation",
    description: "A claim on one server for one match. Deleting it ends the server.",
    spec: AllocationSpec.meta({ immutable: true }),
    status: AllocationStatus,
    columns: [
      text("State", ".status.state"),
      text("Server", ".status.server"),
      text("Address", ".status.address"),
      text("Reason", ".status.reason"),
      AGE,
    ],
    namedByUser: false,
    scalable: false,
  },
];
