// Decides whether a group can be acted on. One that cannot keeps its pods, and gets no new ones.
import type { Group } from "../../../model/resources/kinds.ts";
import type { Network } from "../../../model/resources/network.ts";
import { DATA_VOLUME } from "../../../model/resources/pod.ts";
import { isOnlineMode } from "../../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { WORKING_DIR } from "../../render/images.ts";
import { CA_CONFIG_MAP } from "../../render/installation.ts";
import { Refusal } from "../../render/refusal.ts";
import {
  inputsOf,
  proxyTemplate,
  type RenderContext,
  serverTemplate,
  type Template,
} from "../../render/template.ts";
import { checkProxyVersions } from "../proxies/versions.ts";
import { usersSecret } from "../rotation.ts";
import { isProxyGroup, named, networkOf, type Snapshot } from "../snapshot.ts";
import { downgradeIn } from "../worlds/versions.ts";
import { describeForeign, isForeign } from "./companions.ts";

export type Acceptance =
  | { template: Template; refusal?: undefined }
  | { template?: undefined; refusal: Refusal };

export function acceptanceOf(group: Group, snapshot: Snapshot): Acceptance {
  try {
    const network = referredNetwork(group, snapshot);
    checkCredentials(network, snapshot);
    const { configMaps, secrets, installation } = snapshot;
    const onlineMode = isOnlineMode(snapshot.proxyGroups);
    const context = { network, configMaps, secrets, installation, onlineMode };
    const template = isProxyGroup(group)
      ? templateOf(group, context, proxyTemplate)
      : checkedServerTemplate(group, context, snapshot);
    checkProxyVersions(group, template.hash, snapshot);
    return { template };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error };
    throw error;
  }
}

function checkedServerTemplate(group: ServerGroup, context: RenderContext, snapshot: Snapshot) {
  const { spec, metadata } = context.network;
  if (!spec.acceptEula) {
    const where = `set acceptEula: true on Network ${metadata.name}`;
    throw new Refusal("EulaNotAccepted", `${where} if you accept https://aka.ms/MinecraftEULA`);
  }
  const template = templateOf(group, context, serverTemplate);
  if (group.spec.storage) checkWorldIsMounted(template);
  // A refused group keeps the pods that it has.
  const downgrade = downgradeIn(group, snapshot);
  if (downgrade) throw new Refusal("WorldIsNewer", downgrade);
  return template;
}

/** Another volume in its place, from `mounts` or `podTemplate`, would get the world and not keep it. */
function checkWorldIsMounted({ spec }: Template): void {
  const mounts = spec.containers[0]?.volumeMounts ?? [];
  const isCovered = mounts.some(
    ({ name, mountPath }) =>
      mountPath.replace(/\/+$/, "") === WORKING_DIR.server && name !== DATA_VOLUME,
  );
  if (isCovered)
    throw new Refusal(
      "InvalidMount",
      `mounts: storage is mounted at ${WORKING_DIR.server}; mount below it`,
    );
}

function referredNetwork(group: Group, snapshot: Snapshot): Network {
  const { name } = group.spec.networkRef;
  const network = networkOf(snapshot);
  if (!network || !named(snapshot.networks, name)) {
    throw new Refusal(
      "NetworkNotFound",
      `namespace ${snapshot.namespace} has no Network named ${name}`,
    );
  }
  if (network.metadata.name !== name) throw duplicateNetwork(network);
  return network;
}

/** Refuses what would start pods that trust a stranger, or that let no player in. */
function checkCredentials(network: Network, snapshot: Snapshot): void {
  const ca = snapshot.installation && snapshot.configMaps.get(CA_CONFIG_MAP);
  if (ca && isForeign(ca, network)) throw new Refusal("NameTaken", describeForeign(ca));
  const secret = usersSecret(network, snapshot);
  if (secret instanceof Refusal) throw secret;
}

export function duplicateNetwork({ metadata }: Network): Refusal {
  return new Refusal(
    "DuplicateNetwork",
    `a namespace has one Network, and here it is ${metadata.name}`,
  );
}

/**
 * Every pass needs every group's template, and rendering one costs more than the rest of the pass.
 * By spec: stored objects are never changed in place, so the same object has the same content.
 */
const rendered = new WeakMap<object, { inputs: unknown[]; template: Template }>();

export function templateOf<G extends Group>(
  group: G,
  context: RenderContext,
  render: (group: G, context: RenderContext) => Template,
): Template {
  const inputs = inputsOf(group, context);
  const known = rendered.get(group.spec);
  if (known && inputs.every((input, index) => input === known.inputs[index])) return known.template;
  const template = render(group, context);
  rendered.set(group.spec, { inputs, template });
  return template;
}
