// Lays a group's `podTemplate` over its pod.
import { isMapping, type Mapping } from "../../model/merge.ts";
import type { Container, PodSpec } from "../../model/resources/core.ts";
import { API_GROUP } from "../../model/resources/meta.ts";
import { RESTRICTED } from "./pod-spec.ts";
import { Refusal } from "./refusal.ts";
import { lastOfEach } from "./supplies.ts";

/** Lists that merge, and the field by which their items match. Any other list is replaced. */
const MERGE_KEYS = new Map([
  ["containers", "name"],
  ["initContainers", "name"],
  ["env", "name"],
  ["volumes", "name"],
  ["volumeMounts", "mountPath"],
  ["ports", "containerPort"],
  ["imagePullSecrets", "name"],
]);

/** A probe or a hook has exactly one of these. */
const HANDLERS = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"];

/** Labels or annotations, without those by which Usher steers a pod. */
export function usersOwn(entries: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(entries).filter(([key]) => !key.startsWith(`${API_GROUP}/`)),
  );
}

/** Throws a Refusal. */
export function applyPodTemplate(spec: PodSpec, template: Mapping = {}): PodSpec {
  const merged = mergeMappings(spec, template) as PodSpec;
  if (merged["restartPolicy"] !== "Never")
    throw invalid("restartPolicy must be Never, because Usher replaces a pod that ends");
  const complete = (container: Container): Container => {
    if (container.image)
      return { ...container, securityContext: container["securityContext"] ?? RESTRICTED };
    const main = spec.containers[0]?.name;
    throw invalid(`container ${container.name} has no image; the main one is named ${main}`);
  };
  return {
    ...merged,
    containers: merged.containers.map(complete),
    initContainers: merged.initContainers?.map(complete),
  };
}

function mergeMappings(base: Mapping, patch: Mapping): Mapping {
  const merged = new Map(Object.entries(base));
  const handler = HANDLERS.find((name) => isMapping(patch[name]));
  if (handler) for (const name of HANDLERS) if (name !== handler) merged.delete(name);
  for (const [field, value] of Object.entries(patch)) {
    const before = merged.get(field);
    const key = MERGE_KEYS.get(field);
    if (key) merged.set(field, mergeLists(field, key, (before ?? []) as Mapping[], value ?? []));
    else if (value === null) merged.delete(field);
    else
      merged.set(
        field,
        isMapping(before) && isMapping(value) ? mergeMappings(before, value) : value,
      );
  }
  return Object.fromEntries(merged);
}

function mergeLists(field: string, key: string, base: Mapping[], patch: unknown): Mapping[] {
  const isItem = (item: unknown): item is Mapping => isMapping(item) && Boolean(item[key]);
  if (!Array.isArray(patch) || !patch.every(isItem))
    throw invalid(`${field} must be a list, and each item needs a ${key}`);
  // Only containers merge further. Half of one variable or volume and half of another is neither.
  const items = /containers$/i.test(field)
    ? patch.map((item) => mergeMappings(base.find(({ name }) => name === item["name"]) ?? {}, item))
    : patch;
  // The same port number may be open for both protocols.
  return lastOfEach((item) => JSON.stringify([item[key], item["protocol"] ?? "TCP"]), base, items);
}

function invalid(problem: string): Refusal {
  return new Refusal("InvalidPodTemplate", `podTemplate.spec: ${problem}`);
}
