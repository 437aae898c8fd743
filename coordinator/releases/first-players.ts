// Moves the first few players to a new server release, where the roll would move them anyway.
import type { Moves } from "../moves/moves.ts";
import type { NetworkState } from "../roster/state.ts";
import { isReachableBy, verdictOn } from "../routing/verdict.ts";
import type { Watch } from "./watch.ts";

/** A plugin that cancels the move of some players would cancel everyone's. */
const TRIES_EACH = 3;

export function bringFirstPlayers(watch: Watch, state: NetworkState, moves: Moves): void {
  const { release, evidence, brought } = watch;
  if (watch.places === 0) return;
  const coming = [...brought].filter(
    (uuid) => moves.has("probation", uuid) && !evidence.hasMet({ uuid, address: "" }),
  );
  const open = state.serversAt(watch.group).filter((server) => verdictOn(server) === "open");
  const addresses = new Set(coming.map((uuid) => state.roster.newest(uuid)?.player.address));
  const mayTry = () =>
    release.movesPlayers &&
    coming.length < watch.places &&
    brought.size < evidence.players + TRIES_EACH * watch.places;

  for (const { name, podHash, held } of mayTry() ? open : []) {
    if (podHash === release.podHash || held) continue;
    for (const { player } of state.roster.onServer(name)) {
      const { uuid, address, connectingTo } = player;
      if (!mayTry()) break;
      const isHousemate = addresses.has(address) && !evidence.hidesAddresses;
      if (brought.has(uuid) || watch.hasMet(player) || isHousemate) continue;
      if (connectingTo || state.isUnsettled(uuid)) continue;
      const target = open.find(
        (server) =>
          server.podHash === release.podHash &&
          server.registered &&
          isReachableBy(uuid, server, state) &&
          moves.seatsLeft(server.name, [uuid]) >= 0,
      );
      if (!target) break;
      moves.wish({ cause: "probation", uuid, target: target.name, host: name });
      brought.add(uuid);
      coming.push(uuid);
      addresses.add(address);
    }
  }
  watch.isBringing = coming.length > 0;
}
