import type { SimPlayer } from "./player.ts";
import type { World } from "./world.ts";

export const FLAWS = ["kicks", "refuses", "crashes", "drops-a-third", "buckles"];
export const KICK_WORDS = "Could not load your data";

/**
 * What a release that starts well does to its players, by the name of its image. It `kicks` 2 s
 * after a join, `refuses` every login, `crashes` at its third player, `drops-a-third` of those who
 * come within 8 s, or `buckles`, and kicks everyone past its eighth.
 */
export class Flaw {
  /** By account, over all of a world's pods. */
  private static readonly turns = new WeakMap<World, Map<string, number>>();
  private readonly kind: string | undefined;

  constructor(
    private readonly world: World,
    image: string,
  ) {
    this.kind = FLAWS.find((flaw) => image.startsWith(flaw));
  }

  get exists() {
    return this.kind !== undefined;
  }

  refuses(player: SimPlayer) {
    if (this.kind === "refuses") player.isExcused = true;
    return this.kind === "refuses";
  }

  strike(pod: string, player: SimPlayer, online: number, kick: (words: string) => void) {
    const { clock, dice, invariants, nodes } = this.world;
    const kickAfter = (ms: number) =>
      clock.after(ms, () => {
        player.isExcused = true;
        kick(KICK_WORDS);
      });
    if (this.kind === "kicks" || (this.kind === "buckles" && online > 8)) kickAfter(2_000);
    if (this.kind === "drops-a-third" && this.turnOf(player) % 3 === 0)
      kickAfter(dice.between(100, 8_000));
    if (this.kind === "crashes" && online === 3)
      clock.after(100, () => {
        if (!this.world.servers.has(pod) && !this.world.proxies.has(pod)) return;
        invariants.excuse(pod, "its release crashed");
        nodes.exit(pod, 1);
      });
  }

  private turnOf({ uuid }: SimPlayer) {
    const turns = Flaw.turns.get(this.world) ?? new Map([["first", this.world.dice.between(0, 2)]]);
    Flaw.turns.set(this.world, turns);
    if (!turns.has(uuid)) turns.set(uuid, turns.get("first")! + turns.size);
    return turns.get(uuid)!;
  }
}
