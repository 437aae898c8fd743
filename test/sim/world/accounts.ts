// One session for each account, checked against the clients that are really playing.
import type { SimPlayer } from "./player.ts";
import type { SimProxy } from "./proxy.ts";
import type { World } from "./world.ts";

/** A login that began while its proxy was not heard is over by then, however slowly it loads. */
const SETTLED_MS = 45_000;
const DOUBLE_ENDS_MS = 10_000;
/** A client that has just gone may have answered a probe first. */
const JUST_GONE_MS = 2_000;

function twinsOf({ players }: World, player: SimPlayer) {
  return players.filter(
    (other) => other !== player && other.name.toLowerCase() === player.name.toLowerCase(),
  );
}

/** The player has reached a server. */
export function checkOnePlace(world: World, player: SimPlayer) {
  const { clock, invariants } = world;
  const twin = twinsOf(world, player).find(({ server }) => server);
  if (!twin) return;
  const connections = [player.connection!, twin.connection!];
  const steadyForMs = () => Math.min(...connections.map(({ proxy }) => proxy.session.steadyForMs));
  const oldestLoginMs =
    clock.nowMs() - Math.min(...connections.map(({ openedAtMs }) => openedAtMs));
  const newestLoginMs =
    clock.nowMs() - Math.max(...connections.map(({ openedAtMs }) => openedAtMs));
  const wasAsked =
    steadyForMs() > Math.min(oldestLoginMs, Math.max(newestLoginMs, SETTLED_MS)) + 1_000;
  if (wasAsked && !player.connection!.proxy.kicksExistingPlayers)
    invariants.violate(`${player.name} was let in twice`);

  const sinceMs = clock.nowMs();
  const watch = () => {
    if (connections.some((connection) => connection.player.connection !== connection)) return;
    if (Math.min(steadyForMs(), clock.nowMs() - sinceMs) >= DOUBLE_ENDS_MS)
      invariants.violate(`${player.name} still plays in two places`);
    else clock.after(1_000, watch);
  };
  watch();
}

/** The player was told that their account is online already. */
export function checkNotLockedOut(world: World, player: SimPlayer, proxy: SimProxy) {
  const nowMs = world.clock.nowMs();
  const isOnline = twinsOf(world, player).some(
    ({ connection, inTransit, leftAtMs }) =>
      connection || inTransit || nowMs - leftAtMs < JUST_GONE_MS,
  );
  if (!isOnline && proxy.session.steadyForMs > JUST_GONE_MS + 4_000)
    world.invariants.violate(`${player.name} was locked out by a connection that is gone`);
}
