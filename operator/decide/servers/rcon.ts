// A server's RCON in a cluster: its password, its port, and how the coordinator reaches it.
import type { RconAccess } from "../../../model/api/console.ts";
import type { Pod } from "../../../model/resources/core.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import { Annotation } from "../../../model/resources/pod.ts";
import { noConsole, RCON_PORT } from "../../../model/resources/rcon.ts";
import { variablesIn } from "../../../model/resources/variables.ts";
import { rconSecretName } from "../../render/rcon.ts";
import type { Template } from "../../render/template.ts";
import type { Member, ServerMember } from "../members.ts";
import type { Plan } from "../plan.ts";
import type { Snapshot } from "../snapshot.ts";

/** Returns whether a pod could start. It asks as soon as there is a Server, so no start waits for it. */
export function keepPassword(
  { server, pod, phase }: ServerMember,
  { rcon }: Template,
  { secrets }: Snapshot,
  plan: Plan,
): boolean {
  if (!rcon?.isGenerated || secrets.has(rconSecretName(server))) return true;
  if (!pod && phase === "Pending" && !isDeleted(server))
    plan.actions.push({ type: "storePassword", owner: server });
  return false;
}

/** In order. Those of the pods that run, and of the next one. */
export function rconPortsOf(
  members: Member[],
  templates: Iterable<Template | undefined>,
): number[] {
  const running = members.flatMap(({ pod }) => (pod ? portOf(pod) : []));
  const coming = [...templates].flatMap((template) => template?.rcon?.port ?? []);
  return [...new Set([RCON_PORT, ...running, ...coming])].toSorted((a, b) => a - b);
}

/** Throws if it has no console. */
export function rconOfPod(pod: Pod, snapshot: Snapshot): RconAccess {
  const [container = {}] = pod.spec.containers;
  const variables = variablesIn(container, snapshot);
  const { RCON_PASSWORD: written, RCON_PORT: port } = variables;
  if (!written || pod.metadata.annotations?.[Annotation.noConsole]) throw noConsole(pod);
  const isLiteral = pod.spec.containers[0]?.env?.some(
    ({ name, value }) => name === "RCON_PASSWORD" && value === written,
  );
  // As a kubelet does, for a value that stands in the pod itself.
  const expand = (whole: string, name?: string) => (name ? (variables[name] ?? whole) : "$");
  const password = isLiteral ? written.replace(/\$\$|\$\((\w+)\)/g, expand) : written;
  return { host: pod.status?.podIP ?? "", port: Number(port) || RCON_PORT, password };
}

function portOf({ metadata }: Pod): number {
  return Number(metadata.annotations?.[Annotation.rconPort] ?? RCON_PORT);
}
