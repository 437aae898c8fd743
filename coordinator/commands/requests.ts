// Words what /cloud and plugins ask through an agent's session as commands, and words the replies.
import type { Line, Reply, Request } from "../../agent-protocol/messages.ts";
import { AllocationRequest } from "../../model/api/allocation.ts";
import { type Action, Verb, VERBS } from "../../model/api/verbs.ts";
import type { NetworkView } from "../../model/api/views.ts";
import { UsherError } from "../../model/errors.ts";
import { checked } from "../../model/manifest/explain.ts";
import type { Release } from "../../model/resources/release.ts";
import { phrase } from "../../model/text/phrase.ts";
import type { Clock } from "../../runtime/clock.ts";
import { why } from "../../view/why.ts";
import { findPlayer, namesOn, queryPlayers } from "../roster/lookup.ts";
import { lineOf } from "../sessions/agent-session.ts";
import type { ResultOf } from "./dispatch.ts";
import type { Done, Network } from "./handler.ts";
import { execResults, networkInfo, playerInfo, releaseInfo, transferInfo } from "./replies.ts";

const MOST_TRANSFERS = 1_000;

export interface RequestHost {
  clock: Clock;
  nowMs: number;
  /** These two throw while the network is not known. */
  network(): Network;
  view(): NetworkView;
  releases(group: string): Promise<Release[]>;
  execute<Given extends Action>(action: Given): Promise<ResultOf<Given["verb"]>>;
}

type Kind = Exclude<keyof Request, "id" | "actor" | "body" | `$${string}`>;
type Answer<Body> = (body: Body, host: RequestHost) => Reply | Promise<Reply>;

const ANSWERS: { [Name in Kind]: Answer<NonNullable<Request[Name]>> } = {
  describe: (_, host) => ({ network: networkInfo(host.view()) }),
  why: (group, host) => ({
    lines: why(
      group,
      host.view(),
      (server) => namesOn(server, host.network().state),
      host.nowMs,
    ).map(lineOf),
  }),
  players: async (query, host) => ({
    players: (await queryPlayers(query, host.network().state, host.clock)).map(playerInfo),
  }),
  find(name, host) {
    const { proxy, player } = findPlayer(name, host.network().state);
    return { players: [{ name: player.name, uuid: player.uuid, proxy, server: player.server }] };
  },
  transfers(count, host) {
    const all = host.network().state.ledger.list();
    const latest = all.slice(Math.max(0, all.length - Math.min(count, MOST_TRANSFERS)));
    return { transfers: latest.map((transfer) => transferInfo(transfer, host.nowMs)) };
  },
  async follow({ player, target }, host) {
    const { state, moves } = host.network();
    await moves.awaitArrival(findPlayer(player, state), target);
    return {};
  },
  history: async (group, host) => ({ releases: (await host.releases(group)).map(releaseInfo) }),
  async login(_, host) {
    const { code, url = "" } = await host.execute({ verb: "login" });
    return { signIn: { code, url } };
  },
  promote: (name, host) => confirm({ verb: "promote", name }, host),
  abort: (name, host) => confirm({ verb: "abort", name }, host),
  retry: (name, host) => confirm({ verb: "retry", name }, host),
  undo: (name, host) => confirm({ verb: "undo", name }, host),
  close: ({ group, message }, host) =>
    confirm({ verb: "close", name: group || undefined, message }, host),
  open: (group, host) => confirm({ verb: "open", name: group || undefined }, host),
  retire: (name, host) => run({ verb: "retire", name }, host),
  unretire: (name, host) => run({ verb: "unretire", name }, host),
  release: (name, host) => run({ verb: "release", name }, host),
  stop: (name, host) => run({ verb: "stop", name }, host),
  alert: (message, host) => run({ verb: "alert", message }, host),
  kick: ({ player, reason }, host) => run({ verb: "kick", player, reason }, host),
  async send({ player, target, orEveryone }, host) {
    const done = await host.execute(checked(Verb, { verb: "send", player, target, orEveryone }));
    return { world: done.world, lines: done.isOfMany ? [sentence(done.message)] : [] };
  },
  async exec({ target, command }, host) {
    const asked = checked(VERBS.exec.schema, { target, command });
    return { results: execResults((await host.execute({ verb: "exec", ...asked })).results) };
  },
  door: ({ server, open }, host) =>
    run({ verb: "door", name: server, door: open ? "Open" : "Closed" }, host),
  async wake({ target, player, wait }, host) {
    const { world = "" } = await run(
      { verb: "wake", name: target, player: player || undefined, wait },
      host,
    );
    const line =
      host.network().state.servers.get(world)?.phase === "Ready"
        ? phrase("wake.awake", "%s is awake.", world)
        : phrase("wake.waking", "%s is waking.", world);
    return { world, lines: [lineOf(line)] };
  },
  // Protobuf cannot tell an empty field from one that is unset.
  async allocate({ groups, matchLabels, players, labels, key, ...rest }, host) {
    const request = checked(AllocationRequest, {
      groups,
      selector: Object.keys(matchLabels).length > 0 ? { matchLabels } : undefined,
      players: players.length > 0 ? players : undefined,
      labels: Object.keys(labels).length > 0 ? labels : undefined,
      key: key || undefined,
      claimTimeoutSeconds: rest.claimTimeoutSeconds ?? undefined,
      emptyTimeoutSeconds: rest.emptyTimeoutSeconds ?? undefined,
      idempotencyKey: rest.idempotencyKey || undefined,
    });
    const { name, group, server, address } = await host.execute({ verb: "allocate", request });
    return { allocation: { name, group, server, address: address ?? "" } };
  },
};

export async function answer(request: Request, host: RequestHost): Promise<Reply> {
  const kind = (Object.keys(ANSWERS) as Kind[]).find(
    (name) => (request[name] ?? undefined) !== undefined,
  );
  if (!kind)
    throw new UsherError("NotSupported", "this coordinator does not know the request; upgrade it");
  return (ANSWERS[kind] as Answer<unknown>)(request[kind], host);
}

async function run(verb: Verb, host: RequestHost): Promise<Pick<Done, "world">> {
  const { world } = await host.execute(checked(Verb, verb));
  return { world };
}

/** With the operator's own words, which say what happens next. */
async function confirm(verb: Verb, host: RequestHost): Promise<Reply> {
  const { message } = await host.execute(checked(Verb, verb));
  return { lines: [sentence(message)] };
}

function sentence(message: string): Line {
  return lineOf(phrase("done", "%s.", message));
}
