// Players who go from server to server, quit, and join again, also after they have been dropped.
import { setTimeout as sleep } from "node:timers/promises";
import { COOKIE_NAME } from "../../agent-protocol/cookie.ts";
import { openFrontDoor } from "../../local/door/front-door.ts";
import type { PracticePlayer } from "../../local/practice/player.ts";
import { silentLogger } from "../../runtime/logger.ts";
import type { Dice } from "../sim/world/dice.ts";
import { nextAddress } from "../support/control-plane/addresses.ts";
import type { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import type { Exit } from "./count.ts";
import { LOGIN_LIMIT_MS, SERVER_GROUPS } from "./shape.ts";

const JOINING_AT_ONCE = 10;
/** One player in this many has a housemate, with whom they share an address. */
const HOUSEHOLD_EVERY = 10;
const STAY_MS = [5_000, 45_000] as const;
const AWAY_MS = [1_000, 10_000] as const;
const QUIT_CHANCE = 0.15;
const JOIN_TRIES = 10;
/** Housemates take turns at Velocity's login limit, as people learn to. */
const TURN_MS = LOGIN_LIMIT_MS + 1_000;

interface Member {
  player: PracticePlayer;
  address: string;
  /** The proxies that the front end has led them to, oldest first. */
  proxies: string[];
  /** Whether they have reached a server since they last pressed Join. */
  isIn: boolean;
  /** The cookie of the transfer that last brought them to a server. */
  spentCookie?: Buffer;
}

export class Crowd {
  /** Every end of a connection, other than by a transfer. */
  readonly exits: Exit[] = [];
  switchesAsked = 0;
  rejoins = 0;
  /** The longest that anyone has been on no server, in a switch or a transfer. */
  longestAwayMs = 0;
  private readonly members: Member[] = [];
  private readonly nextTurnAtMs = new Map<string, number>();
  private dealt = 0;

  constructor(
    private readonly network: ClusterNetwork,
    private readonly say: (line: string) => void,
  ) {}

  get players(): PracticePlayer[] {
    return this.members.map(({ player }) => player);
  }

  /** Those that players are on. */
  get proxies(): string[] {
    return this.members.filter(({ isIn }) => isIn).map(({ proxies }) => proxies.at(-1)!);
  }

  get transfers() {
    return this.players.flatMap(({ transfers }) => transfers);
  }

  async join(size: number): Promise<void> {
    const housemates = Math.floor(size / HOUSEHOLD_EVERY);
    const addresses = Array.from({ length: size - housemates }, nextAddress);
    await this.joinFrom(addresses);
    await sleep(LOGIN_LIMIT_MS);
    await this.joinFrom(addresses.slice(0, housemates));
  }

  /** Resolves when everyone has stopped on a server, which they do once `ending` is aborted. */
  async wander(dice: Dice, ending: AbortSignal): Promise<void> {
    const wanderOne = async (member: Member) => {
      const { player } = member;
      for (;;) {
        if (player.disconnect) await this.rejoin(member, dice);
        if (ending.aborted) return;
        await this.stay(player, dice.between(...STAY_MS), ending);
        if (!player.server || ending.aborted) continue;
        // No proxy can tell a quit that crosses a transfer's packet from a transfer that failed.
        const isAboutToGo = player.cookies.get(COOKIE_NAME) !== member.spentCookie;
        if (dice.chance(QUIT_CHANCE) && !isAboutToGo) {
          this.noteExit(member, "quit");
          await player.quit();
          await this.rejoin(member, dice);
        } else {
          player.command(`/server ${dice.pick(SERVER_GROUPS)}`);
          this.switchesAsked++;
        }
      }
    };
    await Promise.all(this.members.map(wanderOne));
  }

  /** A disconnect cuts it short. */
  private async stay(player: PracticePlayer, forMs: number, ending: AbortSignal): Promise<void> {
    const dropped = new AbortController();
    const stop = player.onChange(() => player.disconnect && dropped.abort());
    const signal = AbortSignal.any([ending, dropped.signal]);
    await sleep(forMs, undefined, { signal }).catch(() => {});
    stop();
  }

  private async rejoin(member: Member, dice: Dice): Promise<void> {
    const { player, address } = member;
    for (let tries = 0; tries < JOIN_TRIES; tries++) {
      const turnAtMs = Math.max(
        Date.now() + dice.between(...AWAY_MS),
        this.nextTurnAtMs.get(address) ?? 0,
      );
      this.nextTurnAtMs.set(address, turnAtMs + TURN_MS);
      await sleep(turnAtMs - Date.now());
      this.rejoins++;
      player.rejoin();
      await player.until(({ server, disconnect }) => server ?? disconnect);
      if (!player.disconnect) return;
    }
    throw new Error(`${player.name} cannot join again: ${player.disconnect?.text}`);
  }

  private async joinFrom(addresses: string[]): Promise<void> {
    for (let first = 0; first < addresses.length; first += JOINING_AT_ONCE) {
      const joining = addresses
        .slice(first, first + JOINING_AT_ONCE)
        .map((address, index) => this.enrol(`Player${this.members.length + index + 1}`, address));
      for (const member of await Promise.all(joining)) this.follow(member);
    }
  }

  /** Each has a front end to themselves, so that their proxy is known without asking Usher. */
  private async enrol(name: string, address: string): Promise<Member> {
    const proxies: string[] = [];
    const backends = () => {
      const serving = this.network.endpoints();
      const proxy = serving[this.dealt++ % serving.length];
      proxies.push(proxy?.name ?? "no proxy");
      return proxy ? [proxy] : [];
    };
    const host = "127.0.0.1";
    const options = { host, port: 0, backends, proxyProtocol: true, log: silentLogger };
    const { port } = await openFrontDoor(options);
    const player = await this.network.join(name, { host, port, localAddress: address });
    return { player, address, proxies, isIn: true };
  }

  private follow(member: Member): void {
    const { player } = member;
    this.members.push(member);
    let [joins, transfers, disconnects] = [player.joined.length, 0, 0];
    let leftAtMs: number | undefined;
    player.onChange(() => {
      if (player.disconnects.length > disconnects) {
        disconnects++;
        const drop = player.transfers.length > transfers ? "dropped in a transfer" : "dropped";
        this.noteExit(member, member.isIn ? drop : "refused");
      }
      if (player.joined.length > joins) {
        joins++;
        transfers = player.transfers.length;
        member.isIn = true;
        member.spentCookie = player.cookies.get(COOKIE_NAME);
        this.longestAwayMs = Math.max(this.longestAwayMs, Date.now() - (leftAtMs ?? Infinity));
      }
      leftAtMs = member.isIn && !player.server ? (leftAtMs ?? Date.now()) : undefined;
    });
  }

  private noteExit(member: Member, how: Exit["how"]): void {
    const { name: player, joined, disconnect } = member.player;
    const [proxy, cameFrom] = member.proxies.slice(-2).toReversed();
    const words = disconnect?.text ?? "";
    const exit = { player, how, atMs: Date.now(), proxy, cameFrom, server: joined.at(-1)!, words };
    member.isIn = false;
    this.exits.push(exit);
    if (how !== "quit") this.say(describeExit(exit));
  }
}

export function describeExit({ player, how, proxy, server, words }: Exit): string {
  return `${player} was ${how} on ${proxy}, last on ${server}: ${words}`;
}
