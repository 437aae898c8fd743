// The ConfigMaps and Secrets that a network cannot start without.
import { contentOf } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import { groupsOf, networkOf, type Snapshot } from "../../operator/decide/snapshot.ts";
import { lastOfEach, suppliesOf } from "../../operator/render/supplies.ts";
import { SECRET_KEY } from "../../operator/render/objects.ts";
import { found, type Outcome, subjectOf } from "./finding.ts";
import { type NetworkFacts } from "./network-facts.ts";

export interface Reference {
  user: string;
  field: string;
  kind: "ConfigMap" | "Secret";
  name: string;
  key?: string;
}

type Target = { name?: string; key?: string; optional?: boolean } | undefined;

export function referencesIn(snapshot: Snapshot): Reference[] {
  const network = networkOf(snapshot);
  if (!network) return [];
  const secret = { name: network.spec.forwardingSecretRef?.name, key: SECRET_KEY };
  return [
    ...refer(network, "forwardingSecretRef", undefined, secret),
    ...groupsOf(snapshot).flatMap((group) => referencesOf(group, network)),
  ];
}

function envOf({ spec }: Group, network: Network | undefined) {
  return lastOfEach(({ name }) => name, network?.spec.defaults?.env, spec.env);
}

function referencesOf(group: Group, network: Network): Reference[] {
  const { configOverlay, envFrom = [], mounts = [] } = group.spec;
  return [
    ...refer(group, "configOverlay", configOverlay, undefined),
    ...suppliesOf(group, network).files.flatMap(({ configMap, secret, key }) =>
      refer(group, "files", { name: configMap, key }, { name: secret, key }),
    ),
    ...envOf(group, network).flatMap(({ valueFrom }) =>
      refer(group, "env", valueFrom?.configMapKeyRef, valueFrom?.secretKeyRef),
    ),
    ...envFrom.flatMap((from) => refer(group, "envFrom", from.configMapRef, from.secretRef)),
    ...mounts.flatMap(({ configMap, secret }) =>
      refer(group, "mounts", { name: configMap }, { name: secret }),
    ),
  ];
}

function refer(user: Group | Network, field: string, configMap: Target, secret: Target) {
  const [kind, target] = secret?.name
    ? (["Secret", secret] as const)
    : (["ConfigMap", configMap] as const);
  if (!target?.name || target.optional) return [];
  return [{ user: subjectOf(user), field, kind, name: target.name, key: target.key }];
}

export function judgeSources({ snapshot, place, unreadSources }: NetworkFacts): Outcome[] {
  return referencesIn(snapshot).map(({ user, field, kind, name, key }) => {
    if (place === "machine" && field === "mounts") return undefined;
    const unread = unreadSources.get(`${kind}/${name}`);
    if (unread) return unread;
    const source = (kind === "Secret" ? snapshot.secrets : snapshot.configMaps).get(name);
    if (source) {
      if (key === undefined || contentOf(source, key)) return undefined;
      const problem = `${field}: ${kind} ${name} has no key ${key}`;
      return found("SourceMissing", user, problem, `add the key, or correct ${field}`);
    }
    if (place === "manifest") {
      const problem = `${field}: ${kind} ${name} is not in the manifest`;
      return found("SourceNotInManifest", user, problem, "add it, unless the cluster has it");
    }
    const create = `kubectl -n ${snapshot.namespace} create ${kind === "Secret" ? "secret generic" : "configmap"}`;
    const fix =
      place === "cluster"
        ? `create it, or correct ${field}:\n${create} ${name} --from-file=${key ? `${key}=` : ""}FILE`
        : `add it to the manifest and apply that, or correct ${field}`;
    return found("SourceMissing", user, `${field}: no ${kind} is named ${name}`, fix);
  });
}
