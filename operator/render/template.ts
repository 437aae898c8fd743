// What a group's pods are made from. A pod is stale when it was made from another template.
import { createHash } from "node:crypto";
import { firstContentOf } from "../../model/manifest/named-content.ts";
import type { Content } from "../../model/resources/content.ts";
import type { Container, PodSpec } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { Annotation, groupLabels, type Role } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { FIRST_CONTENT, SUPPLIES_KEY } from "../../model/resources/supplies.ts";
import { variablesOf } from "../../model/resources/variables.ts";
import { mendConfig, renderServerConfig, renderVelocityConfig } from "./config.ts";
import { PROXY_ENV, serverEnv, unhashedEnv } from "./images.ts";
import type { Installation } from "./installation.ts";
import { GAME_PORTS, podSpec, type Program, proxyPorts } from "./pod-spec.ts";
import { applyPodTemplate, usersOwn } from "./pod-template.ts";
import { type Rcon, rconOf } from "./rcon.ts";
import {
  checkContent,
  digestFiles,
  sourceOf,
  sourceOfVariables,
  type Sources,
  suppliesOf,
  withoutPaths,
} from "./supplies.ts";
import { wire } from "./wiring.ts";
import stableStringify from "safe-stable-stringify";

export interface Template {
  role: Role;
  hash: string;
  /** Set if it reads the copies that were kept of a release, and not the group's own sources. */
  isKept?: boolean;
  /** The seats of a server. */
  slots?: number;
  /** Set for a server in a cluster. On one machine the runner sees to it. */
  rcon?: Rcon;
  /** The data of the pod's ConfigMap. */
  files: Record<string, string>;
  labels: Record<string, string>;
  annotations: Record<string, string>;
  spec: PodSpec;
  /** In its place for a world that an image has filled already. */
  specOnceFilled?: PodSpec;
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
  const program = { role: "server", env: serverEnv(group), ports: GAME_PORTS } as const;
  const plain = template(group, context, config, program);
  const variables = variablesOf(group, context.network, context);
  const rcon = rconOf(config["server.properties"] ?? "", variables);
  return {
    ...plain,
    slots: group.spec.maxPlayers,
    rcon: context.installation && rcon,
    annotations: { ...plain.annotations, ...rcon.annotations },
  };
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
    ...(group.spec.envFrom ?? []).map((from) => sourceOfVariables(from, context)),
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
  checkContent(group, network, installation ? "cluster" : "machine");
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
    supplies: withoutPaths(supplies),
    contents: digestFiles(supplies.files, context),
    restarts: restartsOf(group),
    // A server runs no agent, and must not roll because Usher was upgraded.
    agentImage: role === "proxy" ? installation?.agentImage : undefined,
  });

  const graceSeconds = Number(
    patch?.["terminationGracePeriodSeconds"] ?? spec.terminationGracePeriodSeconds,
  );
  const completed = withDefaults(spec, unhashedEnv(group, graceSeconds), context);
  const finished = (first: Content | undefined) =>
    applyPodTemplate(
      installation
        ? wire(completed, { role, installation, supplies, first, graceSeconds })
        : completed,
      patch,
    );
  const first = firstContentOf(group.spec)?.item;
  return {
    role,
    hash,
    files: { ...mendConfig(config), [SUPPLIES_KEY]: JSON.stringify(supplies) },
    labels,
    annotations: { ...annotations, ...(first && { [FIRST_CONTENT]: JSON.stringify(first) }) },
    spec: finished(first),
    specOnceFilled: first?.image ? finished(undefined) : undefined,
  };
}

/** Adds the variables that the user has not set, in `env` or through `envFrom`. */
function withDefaults(spec: PodSpec, defaults: EnvVar[], sources: Sources): PodSpec {
  const complete = (container: Container): Container => {
    const { env = [], envFrom = [] } = container;
    const taken = envFrom.flatMap((from) => {
      const source = sourceOfVariables(from, sources);
      return Object.keys(source?.data ?? {}).map((key) => (from.prefix ?? "") + key);
    });
    const isSet = new Set([...taken, ...env.map(({ name }) => name)]);
    return { ...container, env: [...defaults.filter(({ name }) => !isSet.has(name)), ...env] };
  };
  return { ...spec, containers: spec.containers.map(complete) };
}

export function restartsOf({ metadata }: Group): string | undefined {
  return metadata.annotations?.[Annotation.restarts];
}

function hashOf(content: object): string {
  return createHash("sha256").update(stableStringify(content)).digest("hex").slice(0, 10);
}
