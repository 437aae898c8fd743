// What the operator tells the coordinator: everything that exists, and what is meant for it.
import * as z from "zod";
import { Address } from "../address.ts";
import { AllocationSpec } from "../resources/allocation.ts";
import { Changeover } from "../resources/group.ts";
import { Strings } from "../resources/meta.ts";
import { CookieKey } from "../resources/network.ts";
import {
  ExposeType,
  ProxyPhase,
  ProxyScaling,
  TransferPause,
  TransferPolicy,
} from "../resources/proxy-group.ts";
import { Probation, Release } from "../resources/release.ts";
import { GroupType, RoutingStrategy } from "../resources/server-group.ts";
import { Door, LeaveReason, ServerPhase } from "../resources/server.ts";
import { HistorySettings, OidcSettings } from "../resources/staff.ts";
import { FailedMaintenance } from "../resources/world.ts";
import { Wait } from "../api/wait.ts";

export const Crash = z.object({
  pod: z.string(),
  podHash: z.string(),
  atMs: z.number(),
  /** Killed: from outside, as by an eviction. Stopped: with code 0, as at a round's end. */
  how: z.enum(["Crashed", "Killed", "Stopped"]),
  message: z.string(),
});
export type Crash = z.infer<typeof Crash>;

/** A group's newest release, for as long as what becomes of its players is watched. */
export const ReleaseTopology = z.object({
  ...Release.pick({ number: true, podHash: true, stage: true, evidence: true }).shape,
  /** Unset: nothing rejects it. */
  probation: z.object(Probation.shape).optional(),
  /** The pod hashes of earlier releases that are no way back, and nothing to compare with. */
  distrusted: z.array(z.string()),
  /** Its roll moves players, and so moves the first few. */
  movesPlayers: z.boolean(),
  /** Who may be sent to it during a canary step. */
  canary: z.object({ permission: z.string().optional(), percent: z.int().optional() }).optional(),
  /** Of the group's pods since the release was made, as far as they are still kept. */
  crashes: z.array(Crash),
});
export type ReleaseTopology = z.infer<typeof ReleaseTopology>;

const groupFields = {
  name: z.string(),
  podHash: z.string().optional(),
  changeover: Changeover.optional(),
  wait: Wait.optional(),
  /** Why it is not accepted. */
  refusal: z.string().optional(),
  release: ReleaseTopology.optional(),
  /** What players are told, while an admin has closed it. */
  closed: z.string().optional(),
  /** The tool that applies it from Git, and would take back an edit. */
  gitOps: z.string().optional(),
};

export const ProxyGroupTopology = z.object({
  ...groupFields,
  fallbackGroups: z.array(z.string()),
  expose: ExposeType,
  // Not strict, so that an older coordinator can read a newer operator.
  transfer: z.object(TransferPolicy.shape).optional(),
  transferPause: TransferPause.optional(),
  /** With the size that it wants, and when that falls if the count stays low. */
  scaling: z
    .object({ ...ProxyScaling.shape, replicas: z.int(), shrinksAtMs: z.number().optional() })
    .optional(),
});
export type ProxyGroupTopology = z.infer<typeof ProxyGroupTopology>;

/** With HostPort, the address that a client asked for leads back to the proxy that is leaving. */
export function needsAddress({
  expose,
  transfer,
}: Pick<ProxyGroupTopology, "expose" | "transfer">): boolean {
  return expose === "HostPort" && !transfer?.address;
}

export const ServerGroupTopology = z.object({
  ...groupFields,
  strategy: RoutingStrategy,
  hostnames: z.array(z.string()),
  /** Only those that lead here. */
  aliases: z.array(z.string()).optional(),
  fallbackGroups: z.array(z.string()),
  permission: z.string().optional(),
  guestsFrom: z.array(z.string()).optional(),
  type: GroupType.optional(),
  maxPlayers: z.int().optional(),
  hasWorlds: z.boolean().optional(),
  hasQueue: z.boolean().optional(),
});
export type ServerGroupTopology = z.infer<typeof ServerGroupTopology>;

export const ProxyTopology = z.object({
  name: z.string(),
  podUid: z.string(),
  group: z.string(),
  podHash: z.string(),
  /** Of its forwarding secret. */
  generation: z.int(),
  phase: ProxyPhase,
  /** The front end may send players here, whether or not the pod is Ready just now. */
  inService: z.boolean(),
  /** It is in its Service or once was, so players may be on it. */
  hasServed: z.boolean(),
  /** What a coordinator last found. */
  hungSinceMs: z.number().optional(),
  address: Address.optional(),
  drain: z
    .object({
      startedAtMs: z.number(),
      reason: LeaveReason,
      /** When it is stopped even if players are left. */
      deadlineMs: z.number().optional(),
      /** That time has come, and whoever is left has been named in an event. */
      givenUp: z.boolean(),
      /** Until the new release has passed its probation, only the first few players leave. */
      isKept: z.boolean().optional(),
    })
    .optional(),
});
export type ProxyTopology = z.infer<typeof ProxyTopology>;

export const ServerTopology = z.object({
  name: z.string(),
  podUid: z.string().optional(),
  group: z.string(),
  podHash: z.string(),
  /** Of its forwarding secret. */
  generation: z.int(),
  phase: ServerPhase,
  phaseBeganMs: z.number(),
  /** When a Retiring server drains, or a Draining one stops, even if players are left. */
  deadlineMs: z.number().optional(),
  /** Set once the pod has been Ready. */
  address: Address.optional(),
  slots: z.int(),
  door: Door,
  /** No roll or scale-down takes it. */
  held: z.boolean().optional(),
  leaveReason: LeaveReason.optional(),
  /** It is Retiring, but takes the players whom a new release drops. */
  wayBack: z.boolean().optional(),
  /** Every serving proxy knows it. */
  registered: z.boolean().optional(),
  /** Why it is Failed. */
  failure: z.string().optional(),
  /** It takes no ordinary joins. */
  guestsOnly: z.boolean().optional(),
  allocation: z
    .object({
      name: z.string(),
      /** UUIDs. */
      guests: z.array(z.string()),
      labels: Strings,
      claimedAtMs: z.number(),
      joined: z.boolean(),
      /** Of the Allocation, while a caller may be waiting for this server. */
      uid: z.string().optional(),
    })
    .optional(),
  /** Set while it could be allocated, if it were empty. */
  claimable: z.object({ labels: Strings }).optional(),
  node: z.string().optional(),
  /** Set if it has storage. */
  world: z
    .object({
      /** It is down or going down, and starts only if it is woken. */
      rests: z.boolean(),
      /** It is going for good. */
      ends: z.boolean(),
      maintenance: z.boolean(),
      failedMaintenance: FailedMaintenance.optional(),
      stop: z.object({ atMs: z.number(), reason: z.string() }).optional(),
      startSeconds: z.int().optional(),
      /** UUIDs, as last stored. */
      waiting: z.array(z.string()),
    })
    .optional(),
});
export type ServerTopology = z.infer<typeof ServerTopology>;

export const NetworkTopology = z.object({
  namespace: z.string(),
  name: z.string(),
  proxiesMayExec: z.boolean().optional(),
  closed: z.string().optional(),
  access: z
    .object({
      maxPlayers: z.int().optional(),
      waitingGroup: z.string().optional(),
      allowlist: z.array(z.string()).optional(),
    })
    .optional(),
  history: z.object(HistorySettings.shape).optional(),
  panel: z
    .object({ url: z.string().optional(), oidc: z.object(OidcSettings.shape).optional() })
    .optional(),
  cookieKeys: z.array(CookieKey),
  proxyGroups: z.array(ProxyGroupTopology),
  serverGroups: z.array(ServerGroupTopology),
  proxies: z.array(ProxyTopology),
  servers: z.array(ServerTopology),
  /** Allocations that have no server yet, oldest first. */
  unserved: z
    .array(z.object({ name: z.string(), uid: z.string(), request: AllocationSpec }))
    .optional(),
});
export type NetworkTopology = z.infer<typeof NetworkTopology>;

export const Topology = z.object({ networks: z.array(NetworkTopology) });
export type Topology = z.infer<typeof Topology>;
