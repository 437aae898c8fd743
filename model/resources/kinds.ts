import { notFound } from "../text/words.ts";
import type { Allocation } from "./allocation.ts";
import type {
  ConfigMap,
  Event,
  Job,
  NetworkPolicy,
  Node,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  Secret,
  Service,
} from "./core.ts";
import { API_VERSION } from "./meta.ts";
import type { Network } from "./network.ts";
import type { ProxyGroup } from "./proxy-group.ts";
import type { ServerGroup } from "./server-group.ts";
import type { Server } from "./server.ts";

/** Every kind of object that Usher reads or writes. */
export interface Kinds {
  Network: Network;
  ProxyGroup: ProxyGroup;
  ServerGroup: ServerGroup;
  Server: Server;
  Allocation: Allocation;
  Node: Node;
  Pod: Pod;
  ConfigMap: ConfigMap;
  Secret: Secret;
  PersistentVolumeClaim: PersistentVolumeClaim;
  Job: Job;
  Service: Service;
  PodDisruptionBudget: PodDisruptionBudget;
  NetworkPolicy: NetworkPolicy;
  Event: Event;
}
export type Kind = keyof Kinds;

export const KINDS: Record<Kind, { apiVersion: string; plural: string }> = {
  Network: { apiVersion: API_VERSION, plural: "networks" },
  ProxyGroup: { apiVersion: API_VERSION, plural: "proxygroups" },
  ServerGroup: { apiVersion: API_VERSION, plural: "servergroups" },
  Server: { apiVersion: API_VERSION, plural: "servers" },
  Allocation: { apiVersion: API_VERSION, plural: "allocations" },
  Node: { apiVersion: "v1", plural: "nodes" },
  Pod: { apiVersion: "v1", plural: "pods" },
  ConfigMap: { apiVersion: "v1", plural: "configmaps" },
  Secret: { apiVersion: "v1", plural: "secrets" },
  PersistentVolumeClaim: { apiVersion: "v1", plural: "persistentvolumeclaims" },
  Job: { apiVersion: "batch/v1", plural: "jobs" },
  Service: { apiVersion: "v1", plural: "services" },
  PodDisruptionBudget: { apiVersion: "policy/v1", plural: "poddisruptionbudgets" },
  NetworkPolicy: { apiVersion: "networking.k8s.io/v1", plural: "networkpolicies" },
  Event: { apiVersion: "v1", plural: "events" },
};

export function isKind(name: string): name is Kind {
  return Object.hasOwn(KINDS, name);
}

export function typeMeta<K extends Kind>(kind: K): { apiVersion: string; kind: K } {
  return { apiVersion: KINDS[kind].apiVersion, kind };
}

export type Group = ProxyGroup | ServerGroup;

export function groupNamed(name: string, groups: Group[]): Group {
  const group = groups.find(({ metadata }) => metadata.name === name);
  if (group) return group;
  throw notFound(
    "group",
    name,
    groups.map(({ metadata }) => metadata.name),
  );
}
