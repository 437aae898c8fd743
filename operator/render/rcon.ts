// Turns a server's RCON on, and leaves an admin's own settings standing. None of it is hashed.
import * as properties from "dot-properties";
import type { Secret } from "../../model/resources/core.ts";
import { typeMeta } from "../../model/resources/kinds.ts";
import { type Draft, ownerReference } from "../../model/resources/meta.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { generatedPassword, isOwnPassword, RCON_PORT } from "../../model/resources/rcon.ts";
import type { Server } from "../../model/resources/server.ts";
import type { Variables } from "../../model/resources/variables.ts";

const PASSWORD_KEY = "password";

export interface Rcon {
  port: number;
  /** Each server needs a Secret with a password of its own. */
  isGenerated: boolean;
  /** The stock image writes its variables over the overlay, so these say the overlay's again. */
  env: EnvVar[];
  annotations: Record<string, string>;
}

/** A variable comes before the overlay, as in the stock image. */
export function rconOf(serverProperties: string, variables: Variables): Rcon {
  const overlay = properties.parse(serverProperties);
  const password = overlay["rcon.password"];
  const own: Variables = isOwnPassword(password) ? { RCON_PASSWORD: asVariable(password) } : {};
  // A saved file has the port, whether or not anyone chose it.
  const ownPort = overlay["rcon.port"];
  if (own["RCON_PASSWORD"] && typeof ownPort === "string") own["RCON_PORT"] = ownPort.trim();

  const port = Number(variables["RCON_PORT"] ?? own["RCON_PORT"]) || RCON_PORT;
  const obstacle = obstacleIn(overlay["enable-rcon"], variables);
  const hasPassword = "RCON_PASSWORD" in variables || "RCON_PASSWORD" in own;
  return {
    port,
    isGenerated: !obstacle && !hasPassword,
    env: Object.entries(obstacle ? {} : own)
      .filter(([name]) => !(name in variables))
      .map(([name, value]) => ({ name, value })),
    annotations: {
      ...(port !== RCON_PORT && { [Annotation.rconPort]: String(port) }),
      ...(obstacle && { [Annotation.noConsole]: obstacle }),
    },
  };
}

function obstacleIn(enabledByOverlay: unknown, variables: Variables): string | undefined {
  const enabled = variables["ENABLE_RCON"];
  if (enabled !== undefined && !/^(true|yes|on|1)$/i.test(enabled)) return `ENABLE_RCON=${enabled}`;
  if (enabled === undefined && /^false\s*$/i.test(String(enabledByOverlay)))
    return "enable-rcon=false in its overlay";
  if ("RCON_PASSWORD_FILE" in variables)
    return "RCON_PASSWORD_FILE, which Usher cannot read; set RCON_PASSWORD from the same Secret";
  return undefined;
}

/** A kubelet fills in `$(NAME)`, and reads `$$` as one dollar. */
function asVariable(text: string): string {
  return text.replace(/\$(?:\{(CFG_\w+)\})?/g, (_, name?: string) => (name ? `$(${name})` : "$$"));
}

/** By its UID, so that no Secret of the admin's, and none of an earlier namesake, is in the way. */
export function rconSecretName({ metadata }: Server): string {
  return `usher-rcon-${metadata.uid}`;
}

export function rconSecret(server: Server, secret: string): Draft<Secret> {
  const { namespace } = server.metadata;
  const ownerReferences = [ownerReference(server)];
  return {
    ...typeMeta("Secret"),
    metadata: { namespace, name: rconSecretName(server), ownerReferences },
    immutable: true,
    data: { [PASSWORD_KEY]: Buffer.from(generatedPassword(secret)).toString("base64") },
  };
}

export function rconPasswordVariable(server: Server): EnvVar {
  const secretKeyRef = { name: rconSecretName(server), key: PASSWORD_KEY };
  return { name: "RCON_PASSWORD", valueFrom: { secretKeyRef } };
}
