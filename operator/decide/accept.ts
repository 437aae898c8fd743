// Decides whether a group can be acted on. One that cannot keeps its pods, and gets no new ones.
import { secretValue } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { CA_CONFIG_MAP } from "../render/installation.ts";
import { forwardingSecretName, SECRET_KEY } from "../render/objects.ts";
import { Refusal } from "../render/refusal.ts";
import {
  proxyTemplate,
  type RenderContext,
  serverTemplate,
  type Template,
} from "../render/template.ts";
import { describeForeign, isForeign } from "./keep.ts";
import { networkOf, type Snapshot } from "./snapshot.ts";
import { templateOf } from "./templates.ts";

export type Acceptance =
  | { template: Template; secretName: string; refusal?: undefined }
  | { template?: undefined; refusal: Refusal };

export function acceptProxyGroup(group: ProxyGroup, snapshot: Snapshot): Acceptance {
  return accept(group, snapshot, (context) => templateOf(group, context, proxyTemplate));
}

export function acceptServerGroup(group: ServerGroup, snapshot: Snapshot): Acceptance {
  return accept(group, snapshot, (context) => {
    const { spec, metadata } = context.network;
    if (!spec.acceptEula) {
      const where = `set acceptEula: true on Network ${metadata.name}`;
      throw new Refusal("EulaNotAccepted", `${where} if you accept https://aka.ms/MinecraftEULA`);
    }
    if (group.spec.type !== "Ephemeral") {
      throw new Refusal("NotSupported", `this version runs no groups of type ${group.spec.type}`);
    }
    return templateOf(group, context, serverTemplate);
  });
}

export function hasForwardingSecret(network: Network, { secrets }: Snapshot): boolean {
  return Boolean(secretValue(secrets.get(forwardingSecretName(network)), SECRET_KEY)?.trim());
}

function accept(
  group: Group,
  snapshot: Snapshot,
  render: (context: RenderContext) => Template,
): Acceptance {
  try {
    const network = referredNetwork(group, snapshot);
    checkCredentials(network, snapshot);
    const { configMaps, secrets, installation } = snapshot;
    const onlineMode = snapshot.proxyGroups.every(({ spec }) => spec.config.onlineMode);
    const template = render({ network, configMaps, secrets, installation, onlineMode });
    return { template, secretName: forwardingSecretName(network) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error };
    throw error;
  }
}

function referredNetwork(group: Group, snapshot: Snapshot): Network {
  const { name } = group.spec.networkRef;
  const network = networkOf(snapshot);
  if (!network || !snapshot.networks.some(({ metadata }) => metadata.name === name)) {
    throw new Refusal(
      "NetworkNotFound",
      `namespace ${snapshot.namespace} has no Network named ${name}`,
    );
  }
  if (network.metadata.name !== name) throw duplicateNetwork(network);
  if (network.spec.forwardingSecretRef && !hasForwardingSecret(network, snapshot))
    throw missingSecret(network);
  return network;
}

/** Refuses what would start pods that trust a stranger, or that let no player in. */
function checkCredentials(network: Network, { installation, configMaps, secrets }: Snapshot): void {
  const ca = installation && configMaps.get(CA_CONFIG_MAP);
  if (ca && isForeign(ca, network)) throw new Refusal("NameTaken", describeForeign(ca));
  // Velocity takes the secret as it is, and Paper reads it from between quotes in YAML.
  const name = forwardingSecretName(network);
  if (/['\r\n]/.test(secretValue(secrets.get(name), SECRET_KEY) ?? "")) {
    const problem =
      "holds a line break or a single quote, which Paper and Velocity read differently";
    throw new Refusal("InvalidSecret", `the value in Secret ${name} ${problem}`);
  }
}

export function duplicateNetwork({ metadata }: Network): Refusal {
  return new Refusal(
    "DuplicateNetwork",
    `a namespace has one Network, and here it is ${metadata.name}`,
  );
}

export function missingSecret(network: Network): Refusal {
  const name = forwardingSecretName(network);
  return new Refusal(
    "SecretNotFound",
    `no Secret named ${name} has a value under the key '${SECRET_KEY}'`,
  );
}
