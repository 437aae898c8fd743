// A group's variables, as far as they can be told before a pod has them.
import { isMapping } from "../merge.ts";
import { type ConfigMap, type Container, contentOf, type Secret } from "./core.ts";
import type { Group } from "./kinds.ts";
import type { Network } from "./network.ts";
import { EnvSource, EnvVar } from "./pod-fields.ts";
import type { Role } from "./pod.ts";

/** A variable that is set, to a value that cannot be read from here, is there as undefined. */
export type Variables = Record<string, string | undefined>;

export interface VariableSources {
  configMaps: ReadonlyMap<string, ConfigMap>;
  secrets: ReadonlyMap<string, Secret>;
}

export function roleOfGroup({ kind }: Pick<Group, "kind">): Role {
  return kind === "ProxyGroup" ? "proxy" : "server";
}

export function variablesOf(
  group: Group,
  network: Network | undefined,
  sources: VariableSources,
): Variables {
  const patch = mainContainerPatch(group);
  const lists = [network?.spec.defaults?.env, group.spec.env, patch.env];
  const env = lists.flatMap((list) => list ?? []);
  return variablesIn({ env, envFrom: patch.envFrom ?? group.spec.envFrom }, sources);
}

export function variablesIn(
  { env = [], envFrom = [] }: Pick<Container, "env" | "envFrom">,
  { configMaps, secrets }: VariableSources,
): Variables {
  const sourceOf = (configMap?: { name: string }, secret?: { name: string }) =>
    configMap ? configMaps.get(configMap.name) : secret && secrets.get(secret.name);
  const variables: Variables = {};
  for (const { prefix = "", configMapRef, secretRef } of envFrom) {
    const source = sourceOf(configMapRef, secretRef);
    for (const key of Object.keys(source?.data ?? {}))
      variables[prefix + key] = source && contentOf(source, key)?.toString();
  }
  for (const { name, value = "", valueFrom } of env) {
    const { configMapKeyRef, secretKeyRef } = valueFrom ?? {};
    const source = sourceOf(configMapKeyRef, secretKeyRef);
    const key = (configMapKeyRef ?? secretKeyRef)?.key ?? "";
    variables[name] = valueFrom ? source && contentOf(source, key)?.toString() : value;
  }
  return variables;
}

function mainContainerPatch(group: Group): { env?: EnvVar[]; envFrom?: EnvSource[] } {
  const containers = group.spec.podTemplate?.spec?.["containers"];
  const main = (Array.isArray(containers) ? containers : [])
    .filter(isMapping)
    .find(({ name }) => name === roleOfGroup(group));
  if (!main) return {};
  return {
    env: EnvVar.array().safeParse(main["env"]).data,
    envFrom: EnvSource.array().safeParse(main["envFrom"]).data,
  };
}
