// One handler for each verb, wherever it was typed. A handler decides, and the operator writes.
import type { Command, Verb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { doorOf } from "../../model/resources/server.ts";
import { noSuch } from "../../model/words.ts";
import { conditionOf } from "../decide/conditions.ts";
import { proxiesOf, type ServerMember, serversOf } from "../decide/members.ts";
import { type Action, note } from "../decide/plan.ts";
import { rotationOf } from "../decide/rotation.ts";
import { isRotationPending, usersSecret } from "../decide/secrets.ts";
import { networkOf, type Snapshot } from "../decide/snapshot.ts";
import { Refusal } from "../render/refusal.ts";

export interface Decision {
  /** Undefined when things already are as asked. */
  action?: Action;
  confirmation: string;
}

type Handlers = {
  [V in Verb as V["verb"]]: (verb: V, actor: string, snapshot: Snapshot) => Decision;
};

const handlers: Handlers = {
  door({ name, door }, actor, snapshot) {
    const { server } = findServer(name, snapshot);
    const confirmation = `the door of ${name} is ${door.toLowerCase()}`;
    if (doorOf(server) === door) return { confirmation };
    const notice = note(
      server,
      `Door${door}`,
      `${actor} ${door === "Open" ? "opened" : "closed"} the door`,
    );
    const status = { ...server.status, door };
    return {
      confirmation,
      action: { type: "setStatus", object: server, status, countsOnly: false, notice },
    };
  },

  retire({ name }, actor, snapshot) {
    const confirmation = `${name} is retiring`;
    const proxies = proxiesOf(snapshot);
    const proxy = proxies.find((candidate) => candidate.name === name);
    if (proxy) {
      const patch = { metadata: { annotations: { [Annotation.retire]: "true" } } };
      const notice = note(proxy.pod, "Retired", `${actor} retired it`);
      return { confirmation, action: { type: "patch", object: proxy.pod, patch, notice } };
    }
    const servers = serversOf(snapshot);
    const member = servers.find((candidate) => candidate.name === name);
    if (!member) {
      const names = [...proxies, ...servers].map((known) => known.name);
      throw new UsherError("NotFound", noSuch("server or proxy", name, names));
    }
    const { server, phase } = member;
    if (phase === "Failed")
      throw new UsherError("WrongPhase", `${name} has failed, and is not running`);
    const notice = note(server, "Retired", `${actor} retired it`);
    const patch = { spec: { retire: true, hold: false } };
    return { confirmation, action: { type: "patch", object: server, patch, notice } };
  },

  unretire({ name }, actor, snapshot) {
    if (proxiesOf(snapshot).some((proxy) => proxy.name === name)) {
      throw new UsherError(
        "WrongPhase",
        `${name} is a proxy, and a proxy that leaves does not come back`,
      );
    }
    const { server, phase } = findServer(name, snapshot);
    if (phase !== "Retiring" && !(phase === "Ready" && server.spec.retire)) {
      throw new UsherError(
        "WrongPhase",
        `${name} is ${phase}, and only a Retiring server can be unretired`,
      );
    }
    if (server.status?.leaveReason === "Rotation") {
      throw new UsherError(
        "WrongPhase",
        `${name} has the old forwarding secret, so no proxy can reach it`,
      );
    }
    const notice = note(server, "Unretired", `${actor} unretired it`);
    const patch = { spec: { retire: false, hold: true } };
    return {
      confirmation: `${name} is back, and held: no roll or scale-down takes it until it is retired`,
      // It must still be Retiring when the hold is stored.
      action: { type: "patch", object: server, patch, notice, options: { ifUnchanged: true } },
    };
  },

  pause({ name }, actor, snapshot) {
    const group = findGroup(name, snapshot);
    const notice = note(group, "Paused", `${actor} paused its rolls`);
    const action: Action = {
      type: "patch",
      object: group,
      patch: { spec: { update: { paused: true } } },
      notice,
    };
    return {
      confirmation: `${name} is paused`,
      action: group.spec.update.paused ? undefined : action,
    };
  },

  resume({ name }, actor, snapshot) {
    const group = findGroup(name, snapshot);
    const confirmation = `${name} is resumed`;
    const notice = note(group, "Resumed", `${actor} resumed it`);
    // A changed spec ends a pause of the transfers too.
    if (group.spec.update.paused) {
      return {
        confirmation,
        action: {
          type: "patch",
          object: group,
          patch: { spec: { update: { paused: false } } },
          notice,
        },
      };
    }
    const pause = snapshot.proxyGroups.find((proxies) => proxies === group)?.status?.transferPause;
    if (!pause?.active) return { confirmation: `${name} is not paused` };
    const status = { ...group.status, transferPause: { ...pause, active: false } };
    return {
      confirmation,
      action: { type: "setStatus", object: group, status, countsOnly: false, notice },
    };
  },

  rotateSecret(_verb, actor, snapshot) {
    const network = networkOf(snapshot);
    if (!network)
      throw new UsherError("NotFound", `namespace ${snapshot.namespace} has no Network`);
    const { generation, stage } = rotationOf(snapshot);
    if (stage) throw new UsherError("WrongPhase", "the last rotation has not finished");
    const stuck = [...snapshot.proxyGroups, ...snapshot.serverGroups].find(
      (group) =>
        group.spec.update.paused ||
        ["BackingOff", "Stalled"].some((type) => conditionOf(group, type)?.status === "True"),
    );
    if (stuck) {
      const why = "a rotation replaces every pod, and could not finish";
      throw new UsherError(
        "WrongPhase",
        `${stuck.metadata.name} is paused or cannot start pods; ${why}`,
      );
    }
    const value = usersSecret(network, snapshot);
    if (value instanceof Refusal) throw new UsherError("WrongPhase", value.message);
    if (value !== undefined && !isRotationPending(network, generation, snapshot)) {
      const { name } = network.spec.forwardingSecretRef ?? {};
      throw new UsherError(
        "WrongPhase",
        `Secret ${name} holds the value that is in use; change it first`,
      );
    }
    const notice = note(network, "RotationBegun", `${actor} rotated the forwarding secret`);
    return {
      confirmation:
        "rotating: new servers start first, then new proxies, and then the old ones leave",
      action: { type: "storeSecret", owner: network, generation: generation + 1, value, notice },
    };
  },
};

export function decideCommand({ action, actor }: Command, snapshot: Snapshot): Decision {
  const handler = handlers[action.verb] as (
    verb: Verb,
    actor: string,
    snapshot: Snapshot,
  ) => Decision;
  return handler(action, actor, snapshot);
}

function findGroup(name: string, { proxyGroups, serverGroups }: Snapshot): Group {
  const groups = [...proxyGroups, ...serverGroups];
  const group = groups.find(({ metadata }) => metadata.name === name);
  if (group) return group;
  throw new UsherError(
    "NotFound",
    noSuch(
      "group",
      name,
      groups.map(({ metadata }) => metadata.name),
    ),
  );
}

function findServer(name: string, snapshot: Snapshot): ServerMember {
  const servers = serversOf(snapshot);
  const member = servers.find((candidate) => candidate.name === name);
  if (member) return member;
  throw new UsherError(
    "NotFound",
    noSuch(
      "server",
      name,
      servers.map((known) => known.name),
    ),
  );
}
