// The verbs that start and stop a world.
import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/phrase.ts";
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { type ServerGroup, WakePolicy } from "../../model/resources/server-group.ts";
import type { Server } from "../../model/resources/server.ts";
import { STOP_NOTICE_MS, type WorldStatus } from "../../model/resources/world.ts";
import { Moment } from "../../runtime/moment.ts";
import { acceptServerGroup } from "../decide/accept.ts";
import { type Action, type Consequence, note } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { mayStart } from "../decide/start-failures.ts";
import { Locks } from "../decide/worlds/maintenance.ts";
import { canSleep, isAwake, isFallback, rests, roomToWake } from "../decide/worlds/sleep.ts";
import type { Handler } from "./decision.ts";
import { findServer } from "./members.ts";

export const rouse: Handler<"rouse"> = ({ name, player }, actor, snapshot, nowMs) => {
  const { server, phase, group } = findWorld(name, snapshot);
  const { world, leaveReason } = server.status ?? {};
  const isClosing = phase === "Retiring" && leaveReason === "Idle";
  const needsWake = isClosing ? !world?.wake : rests(server, canSleep(group, snapshot));
  if (needsWake || world?.stop) checkPolicy(name, group, player);
  checkMaintenance(name, server, snapshot, nowMs);

  if (world?.stop) {
    if (world.stop.reason !== "Stopped" && world.stop.reason !== "Roll")
      throw new UsherError(
        "WrongPhase",
        phrase(
          "wake.stopping",
          "%s is stopping, and that cannot be called off: %s",
          name,
          world.stop.reason,
        ),
      );
    const notice = note(server, "StopCalledOff", `${actor} called off the stop`);
    return {
      confirmation: `${name} stays up`,
      action: store(server, { stop: undefined, stopCalledOffAt: timeOf(nowMs) }, notice),
    };
  }
  if (phase === "Retiring" && !isClosing && leaveReason !== "Roll")
    throw new UsherError(
      "WrongPhase",
      phrase("wake.retiring", "%s is retiring, and takes nobody until its players have left", name),
    );
  if (phase === "Failed")
    checkStartable(name, group, snapshot, nowMs, needsWake ? server : undefined);
  if (!needsWake) return { confirmation: `${name} is ${phase === "Ready" ? "awake" : "starting"}` };
  // One that is only closing still has its pod, so keeping it costs nothing.
  if (!isClosing) checkStartable(name, group, snapshot, nowMs, server);
  const woken = isClosing ? { wake: true } : { wake: true, wokenAt: timeOf(nowMs) };
  return {
    confirmation: `${name} is waking`,
    action: store(server, woken, note(server, "Woken", `${actor} woke it`)),
  };
};

export const stop: Handler<"stop"> = ({ name }, actor, snapshot, nowMs) => {
  const { server, phase, group } = findWorld(name, snapshot);
  if (isFallback(group, snapshot))
    throw new UsherError(
      "WrongPhase",
      phrase("wake.fallback", "%s is a fallback, and a fallback never sleeps", group.metadata.name),
    );
  if (rests(server, canSleep(group, snapshot))) return { confirmation: `${name} is stopped` };
  if (phase !== "Ready" && phase !== "Retiring")
    throw new UsherError(
      "WrongPhase",
      phrase("wake.not-running", "%s is %s, and only a running world can be stopped", name, phase),
    );
  const at = server.status?.world?.stop?.at ?? timeOf(nowMs + STOP_NOTICE_MS);
  return {
    confirmation: `${name} is stopping; if it has players, they get 30 s of notice`,
    action: store(
      server,
      { stop: { at, reason: "Stopped" } },
      note(server, "Stopping", `${actor} stopped it`),
    ),
  };
};

export function checkMaintenance(
  name: string,
  server: Server | undefined,
  snapshot: Snapshot,
  nowMs: number,
): void {
  const maintenance = new Locks(snapshot).of(name, server, new Moment(nowMs));
  if (maintenance?.asks || (maintenance && !snapshot.pods.has(name)))
    throw new UsherError(
      "UnderMaintenance",
      phrase("wake.maintenance", "%s is under maintenance; try again later", name),
    );
}

export function checkRoom(name: string, group: ServerGroup, snapshot: Snapshot): void {
  const sleepy = canSleep(group, snapshot);
  const awake = snapshot.servers.filter(
    (other) =>
      other.spec.groupRef.name === group.metadata.name &&
      other.metadata.name !== name &&
      isAwake(other, sleepy),
  );
  const own = snapshot.servers.find(({ metadata }) => metadata.name === name);
  const room = roomToWake(snapshot) + Number(own !== undefined && isAwake(own, sleepy));
  const { type, maxInstances = Infinity } = group.spec;
  if ((sleepy && room <= 0) || (type === "OnDemand" && awake.length >= maxInstances))
    throw new UsherError(
      "AtCapacity",
      phrase("wake.capacity", "%s cannot start now, because too many worlds are running", name),
    );
}

/** With no player, an admin asks, and could as well change the policy. */
function checkPolicy(
  name: string,
  group: ServerGroup,
  player: { uuid: string; verified: boolean } | undefined,
): void {
  const { policy, allowlist = [], owner } = group.spec.wake ?? WakePolicy.parse({});
  if (!player || policy === "Public") return;
  if (!player.verified)
    throw new UsherError(
      "WakeNotAllowed",
      phrase(
        "wake.offline",
        "only certain players may wake %s, and this proxy does not verify who players are",
        name,
      ),
    );
  const allowed = policy === "Allowlist" ? [...allowlist, owner] : [owner];
  if (!allowed.some((uuid) => uuid?.toLowerCase() === player.uuid))
    throw new UsherError(
      "WakeNotAllowed",
      phrase("wake.not-allowed", "%s is asleep, and you are not allowed to wake it", name),
    );
}

/** The gates after policy and maintenance. They apply to a server that is to be woken. */
function checkStartable(
  name: string,
  group: ServerGroup,
  snapshot: Snapshot,
  nowMs: number,
  woken: Server | undefined,
): void {
  if (woken) {
    const { cooldownSeconds } = group.spec.wake ?? WakePolicy.parse({});
    const leftMs = Date.parse(woken.status?.world?.wokenAt ?? "") + cooldownSeconds * 1000 - nowMs;
    if (leftMs > 0)
      throw new UsherError(
        "WakeCooldown",
        phrase(
          "wake.cooldown",
          "%s was woken a moment ago; try again in %s s",
          name,
          Math.ceil(leftMs / 1000),
        ),
      );
    checkRoom(name, group, snapshot);
  }
  const failures = group.status?.startFailures;
  const isBackingOff = failures && !mayStart(failures, new Moment(nowMs));
  const cause =
    acceptServerGroup(group, snapshot).refusal?.message ??
    (isBackingOff ? failures.message : undefined);
  if (cause !== undefined)
    throw new UsherError(
      "StartFailed",
      phrase("wake.failed-because", "%s failed to start: %s", name, cause),
    );
}

function findWorld(name: string, snapshot: Snapshot) {
  const { server, phase } = findServer(name, snapshot);
  const group = snapshot.serverGroups.find(
    ({ metadata }) => metadata.name === server.spec.groupRef.name,
  );
  if (!server.spec.worldClaim)
    throw new UsherError(
      "WrongPhase",
      phrase("wake.no-world", "%s has no storage, and only a server with storage sleeps", name),
    );
  if (!group || isDeleted(group))
    throw new UsherError("WrongPhase", phrase("wake.deleted", "%s is being deleted", name));
  return { server, phase, group };
}

function store(server: Server, change: WorldStatus, notice: Consequence): Action {
  const status = { ...server.status, world: { ...server.status?.world, ...change } };
  return { type: "setStatus", object: server, status, notice };
}
