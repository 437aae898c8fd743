// A network of real processes on loopback, with the handles that a test or a benchmark needs.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type CookieSigner, createCookieSigner } from "../../agent-protocol/cookie.ts";
import type { Hello } from "../../agent-protocol/messages.ts";
import { currentBuild } from "../../bin/launch.js";
import type { NetworkState } from "../../coordinator/roster/state.ts";
import { findVelocityJar } from "../../local/jars/programs.ts";
import { LocalNetwork } from "../../local/supervisor/network.ts";
import { type PlayerOptions, PracticePlayer } from "../../local/practice/player.ts";
import { isOpen, isUpToDate } from "../../local/supervisor/readiness.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import type { Address } from "../../model/address.ts";
import { AllocationRequest } from "../../model/api/allocation.ts";
import type { DisconnectsView } from "../../model/api/disconnects.ts";
import type { Action } from "../../model/api/verbs.ts";
import { podAddress } from "../../model/resources/pod.ts";
import type { Door } from "../../model/resources/server.ts";
import type { PlayerView, ProxyView, TransferView } from "../../model/api/views.ts";
import { manifestOf, PROXY_GROUP, type Shape } from "./network-shape.ts";
import { until } from "./until.ts";
import { admin } from "./actors.ts";

export type ProxyKind = "practice" | "velocity";

const JOINING_AT_ONCE = 25;

let built: Promise<string> | undefined;

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

export class LiveNetwork {
  readonly stateDir = new StateDir(mkdtempSync(join(tmpdir(), "usher-live-")));
  local!: LocalNetwork;
  /** The key of the coordinator that was started last. */
  signer!: CookieSigner;
  private readonly clients: PracticePlayer[] = [];
  private addressesGiven = 0;
  private rolls = 0;

  constructor(
    private readonly kind: ProxyKind,
    private readonly shape: Shape,
  ) {}

  /** Resolves once players can join. Call `stop` even if it rejects. */
  async start(): Promise<void> {
    if (this.kind === "velocity" && !findVelocityJar()) {
      throw new Error("there is no Velocity jar; set USHER_VELOCITY_JAR");
    }
    // Or each pod of the first network would make the same build.
    await (built ??= currentBuild());
    this.local = await LocalNetwork.start({
      stateDir: this.stateDir,
      manifest: manifestOf(this.shape),
      bind: "127.0.0.1",
      port: 0,
      // Each player claims an address in a PROXY header, which works on any system.
      passThrough: true,
      isTemporary: true,
      programs: { proxy: this.kind === "velocity" ? "real" : "practice", server: "practice" },
      createSigner: async () => (this.signer = await createCookieSigner()),
      say() {},
    });
    await this.settled();
  }

  async stop({ keepLogs = false } = {}): Promise<void> {
    await this.quitAll();
    await this.local?.stop();
    if (keepLogs) console.error(`the logs are in ${this.stateDir.logsDir}`);
    else rmSync(this.stateDir.path, { recursive: true });
  }

  /** The front door. */
  get address(): Address {
    return this.local.entrances.addressOf(PROXY_GROUP)!;
  }

  /** A proxy's or a server's own, behind the front door. */
  addressOf(pod: string): Address {
    return podAddress(this.local.store.find("Pod", this.local.namespace, pod)!)!;
  }

  /** Starts a login, from an address of the player's own unless `claimAddress` names one. */
  dial(name: string, options: Partial<PlayerOptions> = {}): PracticePlayer {
    const claimAddress = `10.0.${++this.addressesGiven >> 8}.${this.addressesGiven % 256}`;
    const player = new PracticePlayer({ ...this.address, name, claimAddress, ...options });
    this.clients.push(player);
    return player;
  }

  /** Resolves once the player is on a server and the coordinator knows. Rejects on a refusal. */
  async join(name: string, options: Partial<PlayerOptions> = {}): Promise<PracticePlayer> {
    const player = await this.dial(name, options).until(({ server }) => server);
    await this.sees(player);
    return player;
  }

  /** Players who join a few at a time, and so need an address each or no login rate limit. */
  async joinCrowd(size: number, options: Partial<PlayerOptions> = {}): Promise<PracticePlayer[]> {
    const crowd: PracticePlayer[] = [];
    while (crowd.length < size) {
      const length = Math.min(JOINING_AT_ONCE, size - crowd.length);
      const names = Array.from({ length }, (_, index) => `Player${crowd.length + index + 1}`);
      crowd.push(...(await Promise.all(names.map((name) => this.join(name, options)))));
    }
    return crowd;
  }

  /** Players on one address. The front door deals them out in turn, and each proxy limits logins. */
  async joinHousehold(size: number): Promise<PracticePlayer[]> {
    const { proxies = 1, loginRateLimitMs = 0 } = this.shape;
    const household: PracticePlayer[] = [];
    for (let index = 0; index < size; index++) {
      if (index > 0 && index % proxies === 0) await sleep(loginRateLimitMs);
      household.push(await this.join(`Player${index + 1}`, { claimAddress: "203.0.113.1" }));
    }
    return household;
  }

  async quitAll(): Promise<void> {
    await Promise.all(this.clients.splice(0).map((player) => player.quit()));
  }

  /** Applies the first shape with these changes. */
  async apply(changes: Shape): Promise<void> {
    await this.local.apply(manifestOf({ ...this.shape, ...changes }));
  }

  /** Changes the proxy group, and resolves to the old proxies once each knows that it is leaving. */
  async roll(changes: Shape = {}): Promise<string[]> {
    const old = this.proxies().map(({ name }) => name);
    await this.apply({ motd: `Roll ${++this.rolls}`, ...changes });
    // An empty proxy may be gone before anyone looks.
    const knows = (name: string) => this.state.proxies.get(name)?.heard?.applied.leaving;
    const isGone = (name: string) => !this.state.proxies.has(name);
    await until("the old proxies to leave", () => old.every((name) => knows(name) || isGone(name)));
    return old;
  }

  /** Resolves once nothing is starting or leaving, and every proxy routes by the newest table. */
  async settled(): Promise<void> {
    const { store } = this.local;
    const isReady = ({ phase }) => phase === "Ready";
    await until(
      "the network to settle",
      () =>
        isOpen(store) && isUpToDate(store) && this.proxies().every(isReady) && this.isPublished(),
    );
  }

  /** Gives a command, as the CLI does. */
  execute<Given extends Action>(action: Given) {
    return this.coordinator.execute({
      namespace: this.local.namespace,
      actor: { ...admin("test"), access: "manage" },
      action,
    });
  }

  /** Resolves to the server, once the party is on its way there. */
  async allocate(group: string, party: { name: string }[]): Promise<string> {
    const players = party.map(({ name }) => name);
    const request = AllocationRequest.parse({ groups: [group], players });
    return (await this.execute({ verb: "allocate", request })).server;
  }

  /** Resolves once every proxy has heard. */
  async door(name: string, door: Door): Promise<void> {
    await this.execute({ verb: "door", name, door });
    await until(`the proxies to hear of the door of ${name}`, () => this.isPublished());
  }

  /** Stops an empty world, and resolves once every proxy has heard. */
  async putToSleep(name: string): Promise<void> {
    await this.execute({ verb: "stop", name });
    const isAsleep = () => this.state.servers.get(name)?.phase === "Sleeping";
    await until(`${name} to sleep`, () => isAsleep() && this.isPublished());
  }

  /** Ends a proxy or a server with no goodbye, and resolves once the operator has noticed. */
  async kill(pod: string): Promise<void> {
    this.signal(pod, "SIGKILL");
    const phaseOf = () => (this.state.servers.get(pod) ?? this.proxy(pod))?.phase;
    await until(`${pod} to be missed`, () => phaseOf() !== "Ready");
  }

  signal(pod: string, signal: NodeJS.Signals): void {
    this.local.runner!.processOf(pod)!.signal(signal);
  }

  /** Resolves once the coordinator has the player on the server where the player is. */
  sees(player: { name: string; server?: string }): Promise<PlayerView> {
    return until(`the coordinator to see ${player.name}`, () =>
      this.players().find(({ name, server }) => name === player.name && server === player.server),
    );
  }

  players(): PlayerView[] {
    return this.coordinator.players(this.local.namespace);
  }

  proxies(): ProxyView[] {
    return this.coordinator.view(this.local.namespace).proxyGroups[0].proxies;
  }

  proxy(name: string): ProxyView | undefined {
    return this.proxies().find((proxy) => proxy.name === name);
  }

  /** What the agent of each proxy says that it runs with. */
  hellos(): (Hello | undefined)[] {
    return this.state.proxiesOf(PROXY_GROUP).map(({ heard }) => heard?.hello);
  }

  /** The name of a Ready server of the group. */
  serverOf(group: string): string {
    const servers = [...this.state.servers.values()];
    return servers.find((server) => server.group === group && server.phase === "Ready")!.name;
  }

  /** The ledger's entries for the transfers that these proxies sent. */
  transfersFrom(...proxies: string[]): TransferView[] {
    return this.transfers().filter(({ from }) => proxies.includes(from));
  }

  transfers(): TransferView[] {
    return this.coordinator.transfers(this.local.namespace);
  }

  disconnects(): DisconnectsView {
    return this.coordinator.disconnects(this.local.namespace);
  }

  logOf(pod: string): string {
    return readFileSync(join(this.stateDir.logsDir, `${pod}.log`), "utf8");
  }

  /** The coordinator's own records, for what its API does not show. */
  get state(): NetworkState {
    return this.coordinator.state(this.local.namespace);
  }

  private get coordinator() {
    return this.local.service!.coordinator;
  }

  private isPublished(): boolean {
    const newest = this.state.tables.version;
    const proxies = this.state.proxiesOf(PROXY_GROUP);
    return proxies.every(({ heard }) => heard && heard.applied.tableVersion === newest);
  }
}
