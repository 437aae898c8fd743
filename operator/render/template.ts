// What a group's pods are made from. A pod is stale when it was made from another template.
import { createHash } from "node:crypto";
import stableStringify from "safe-stable-stringify";
import type { ConfigMap, Container, PodSpec } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { GAME_PORT, Label, type Role } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { renderServerConfig } from "./server-config.ts";
import { renderVelocityConfig } from "./velocity-config.ts";

export interface Template {
  role: Role;
  hash: string;
  /** Config files by name. */
  files: Record<string, string>;
  labels: Record<string, string>;
  annotations: Record<string, string>;
  spec: PodSpec;
}

export interface RenderContext {
  network: Network;
  configMaps: ReadonlyMap<string, ConfigMap>;
  /** Whether the network's proxies authenticate players, which its servers must be told. */
  onlineMode: boolean;
}

/** Throws a Refusal. */
export function proxyTemplate(group: ProxyGroup, { network, configMaps }: RenderContext): Template {
  const files = renderVelocityConfig(group, configMaps);
  return template("proxy", group, network, files, [{ name: "TYPE", value: "VELOCITY" }]);
}

/** Throws a Refusal. */
export function serverTemplate(
  group: ServerGroup,
  { network, configMaps, onlineMode }: RenderContext,
): Template {
  const files = renderServerConfig(group, configMaps, onlineMode);
  return template("server", group, network, files, [
    { name: "TYPE", value: "PAPER" },
    { name: "EULA", value: "TRUE" },
    { name: "USHER_SERVER_NAME", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } },
  ]);
}

function template(
  role: Role,
  group: Group,
  network: Network,
  files: Record<string, string>,
  env: EnvVar[],
): Template {
  const { spec } = group;
  const { defaults } = network.spec;
  const byName = new Map(
    [...env, ...(defaults?.env ?? []), ...(spec.env ?? [])].map((entry) => [entry.name, entry]),
  );
  const container: Container = {
    name: role,
    image: spec.image,
    env: [...byName.values()],
    envFrom: spec.envFrom,
    resources: spec.resources ?? defaults?.resources,
    ports: [{ name: "minecraft", containerPort: GAME_PORT }],
  };
  const content = {
    role,
    files,
    labels: {
      ...spec.podTemplate?.metadata?.labels,
      [Label.network]: network.metadata.name,
      [Label.group]: group.metadata.name,
      [Label.role]: role,
    },
    annotations: spec.podTemplate?.metadata?.annotations ?? {},
    spec: {
      containers: [container],
      restartPolicy: "Never",
      terminationGracePeriodSeconds: spec.terminationGracePeriodSeconds,
    },
  };
  return {
    ...content,
    hash: createHash("sha256").update(stableStringify(content)).digest("hex").slice(0, 10),
  };
}
