// One handler for each verb, wherever it was typed. A handler decides, and the operator writes.
import type { Command, Verb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { doorOf } from "../../model/resources/server.ts";
import { noSuch } from "../../model/words.ts";
import { proxiesOf, type ServerMember, serversOf } from "../decide/members.ts";
import { type Action, note } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";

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
    const notice = note(server, "Unretired", `${actor} unretired it`);
    const patch = { spec: { retire: false, hold: true } };
    return {
      confirmation: `${name} is back, and held: no roll or scale-down takes it until it is retired`,
      // It must still be Retiring when the hold is stored.
      action: { type: "patch", object: server, patch, notice, options: { ifUnchanged: true } },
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
