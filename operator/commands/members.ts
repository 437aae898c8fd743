// The verbs that act on one server or proxy.
import { UsherError } from "../../model/errors.ts";
import { isFinal } from "../../model/resources/allocation.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { doorOf } from "../../model/resources/server.ts";
import { notFound } from "../../model/text/words.ts";
import { belongsTo, withdrawn } from "../decide/allocations.ts";
import { proxiesOf, serversOf } from "../decide/members.ts";
import { note, patchIfUnchanged, patching } from "../decide/plan.ts";
import { isAllocated, isEnding, wasReady } from "../decide/servers/allocated.ts";
import { unrecorded } from "./allocated.ts";
import { findServer, type Handler, refused } from "./decision.ts";

export const door: Handler<"door"> = ({ name, door: wanted }, actor, snapshot) => {
  const { server } = findServer(name, snapshot);
  const confirmation = `the door of ${name} is ${wanted.toLowerCase()}`;
  if (doorOf(server) === wanted) return { confirmation };
  const message = `${actor} ${wanted === "Open" ? "opened" : "closed"} the door`;
  const notice = note(server, `Door${wanted}`, message);
  const status = { ...server.status, door: wanted };
  return { confirmation, action: { type: "setStatus", object: server, status, notice } };
};

export const retire: Handler<"retire"> = ({ name }, actor, snapshot) => {
  const confirmation = `${name} is retiring`;
  const proxies = proxiesOf(snapshot);
  const proxy = proxies.find((candidate) => candidate.name === name);
  if (proxy) {
    const patch = { metadata: { annotations: { [Annotation.retire]: "true" } } };
    const notice = note(proxy.pod, "Retired", `${actor} retired it`);
    return { confirmation, action: patching(proxy.pod, patch, notice) };
  }
  const servers = serversOf(snapshot);
  const member = servers.find((candidate) => candidate.name === name);
  if (!member) {
    const names = [...proxies, ...servers].map((known) => known.name);
    throw notFound("server or proxy", name, names);
  }
  const { server, phase } = member;
  if (phase === "Failed") throw refused("failed", "%s has failed, and is not running", name);
  const notice = note(server, "Retired", `${actor} retired it`);
  const patch = { spec: { retire: true, hold: false } };
  return { confirmation, action: patching(server, patch, notice) };
};

export const unretire: Handler<"unretire"> = ({ name }, actor, snapshot) => {
  if (proxiesOf(snapshot).some((proxy) => proxy.name === name)) {
    throw refused("proxy", "%s is a proxy, and a proxy that leaves does not come back", name);
  }
  const { server, phase } = findServer(name, snapshot);
  if (phase !== "Retiring" && !(phase === "Ready" && server.spec.retire)) {
    throw refused(
      "not-retiring",
      "%s is %s, and only a Retiring server can be unretired",
      name,
      phase,
    );
  }
  if (server.status?.leaveReason === "Rotation") {
    throw refused("old-secret", "%s has the old forwarding secret, so no proxy can reach it", name);
  }
  const notice = note(server, "Unretired", `${actor} unretired it`);
  const patch = { spec: { retire: false, hold: true } };
  return {
    confirmation: `${name} is back, and held: no roll or scale-down takes it until it is retired`,
    // It must still be Retiring when the hold is stored.
    action: patchIfUnchanged(server, patch, notice),
  };
};

export const end: Handler<"end"> = ({ name, allocation }, actor, snapshot, nowMs) => {
  const member = findServer(name, snapshot);
  const { server } = member;
  // It may have been released meanwhile, and claimed for another match.
  if (allocation !== undefined && server.spec.allocation?.name !== allocation)
    throw new UsherError("AllocationEnded", `allocation ${allocation} has ended`);
  const notice = note(server, "Ended", `${actor} ended it`);
  const confirmation = `${name} is ending: its players move to a fallback, and then it stops`;
  // A claim whose server goes before it has served is asked anew, so the Allocation ends first.
  if (isAllocated(server) && !wasReady(server) && !isEnding(server)) {
    const object = member.allocation;
    if (!object) return { confirmation, notYet: unrecorded(member) };
    const status = withdrawn(name, nowMs);
    if (belongsTo(server, object) && !isFinal(object))
      return { confirmation, action: { type: "setStatus", object, status, notice } };
  }
  return {
    confirmation,
    notYet: member.phase === "Ready" ? unrecorded(member) : undefined,
    action: isDeleted(server) ? undefined : { type: "delete", object: server, notice },
  };
};
