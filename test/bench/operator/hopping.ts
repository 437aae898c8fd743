import { setTimeout as sleep } from "node:timers/promises";
import type { PracticePlayer } from "../../../local/practice/player.ts";

const STAY_MS = 1_000;

/** Players who tour the servers, so that each switch fills one and leaves another empty. */
export class Hopping {
  switches = 0;
  private stopped = false;
  private readonly tours: Promise<unknown>;

  constructor(players: PracticePlayer[], servers: string[]) {
    const tour = async (player: PracticePlayer, index: number) => {
      await sleep((STAY_MS * index) / players.length);
      for (let stop = index; !this.stopped; stop += players.length) {
        const next = servers[stop % servers.length];
        player.command(`/server ${next}`);
        await Promise.all([player.until(({ server }) => server === next), sleep(STAY_MS)]);
        this.switches++;
      }
    };
    this.tours = Promise.all(players.map(tour));
    // `stop` reports a failure.
    this.tours.catch(() => {});
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.tours;
  }
}
