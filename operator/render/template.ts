// What a group's pods are made from. A pod is stale when it was made from another template.
import { createHash } from "node:crypto";
import stableStringify from "safe-stable-stringify";
import type { PodSpec } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import { Annotation, groupLabels, type Role } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { SUPPLIES_KEY } from "../../model/resources/supplies.ts";
import { PROXY_ENV, serverEnv } from "./images.ts";
import type { Installation } from "./installation.ts";
import { GAME_PORTS, podSpec, type Program, proxyPorts } from "./pod-spec.ts";
import { applyPodTemplate, usersOwn } from "./pod-template.ts";
import { renderServerConfig } from "./server-config.ts";
import { digestFiles, sourceOf, type Sources, suppliesOf } from "./supplies.ts";
import { renderVelocityConfig } from "./velocity-config.ts";
import { wire } from "./wiring.ts";

export interface Template {
  role: Role;
  hash: string;
  /** The data of the pod's ConfigMap. */
  files: Record<string, string>;
  labels: Record<string, string>;
  annotations: Record<string, string>;
  spec: PodSpec;
}

export interface RenderContext extends Sources {
  network: Network;
  /** Whether the network's proxies authenticate players, which its servers must be told. */
  onlineMode: boolean;
  installation: Installation | undefined;
}

/** Throws a Refusal. */
export function proxyTemplate(group: ProxyGroup, context: RenderContext): Template {
  const { files, env } = renderVelocityConfig(group, context.configMaps);
  return template(group, context, files, {
    role: "proxy",
    env: { ...PROXY_ENV, owned: [...PROXY_ENV.owned, ...env] },
    ports: proxyPorts(group),
  });
}

/** Throws a Refusal. */
export function serverTemplate(group: ServerGroup, context: RenderContext): Template {
  const config = renderServerConfig(group, context.configMaps, context.onlineMode);
  return template(group, context, config, {
    role: "server",
    env: serverEnv(group),
    ports: GAME_PORTS,
  });
}

/** All that a template is rendered from. While each of these is the same value, so is the template. */
export function inputsOf(group: Group, context: RenderContext): unknown[] {
  const { network, onlineMode, installation, configMaps } = context;
  return [
    group.spec,
    group.metadata.name,
    restartsOf(group),
    network.spec,
    onlineMode,
    installation,
    configMaps.get(group.spec.configOverlay?.name ?? ""),
    ...suppliesOf(group, network).files.map((file) => sourceOf(file, context)),
  ];
}

function template(
  group: Group,
  context: RenderContext,
  config: Record<string, string>,
  program: Program,
): Template {
  const { network, installation } = context;
  const { role } = program;
  const { metadata, spec: patch } = group.spec.podTemplate ?? {};
  const supplies = suppliesOf(group, network);
  const labels = { ...usersOwn(metadata?.labels), ...groupLabels(group, role) };
  const annotations = usersOwn(metadata?.annotations);
  const spec = podSpec(group, network, program);
  const hash = hashOf({
    labels,
    annotations,
    spec,
    patch,
    config,
    supplies,
    contents: digestFiles(supplies.files, context),
    restarts: restartsOf(group),
    // A server runs no agent, and must not roll because Usher was upgraded.
    agentImage: role === "proxy" ? installation?.agentImage : undefined,
  });

  const graceSeconds = Number(
    patch?.["terminationGracePeriodSeconds"] ?? spec.terminationGracePeriodSeconds,
  );
  const wired = installation
    ? wire(spec, { role, installation, files: supplies.files, graceSeconds })
    : spec;
  const files = { ...config, [SUPPLIES_KEY]: JSON.stringify(supplies) };
  return { role, hash, files, labels, annotations, spec: applyPodTemplate(wired, patch) };
}

function restartsOf({ metadata }: Group): string | undefined {
  return metadata.annotations?.[Annotation.restarts];
}

function hashOf(content: object): string {
  return createHash("sha256").update(stableStringify(content)).digest("hex").slice(0, 10);
}
