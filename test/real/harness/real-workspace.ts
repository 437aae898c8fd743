import { Workspace } from "../../cli/workspace.ts";
import type { Address } from "../../../model/address.ts";
import { JAVA_OPTIONS, jars } from "./jars.ts";
import { MineflayerPlayer } from "./mineflayer-player.ts";

/** A workspace whose `usher up` runs Velocity 4 and Minestom, and whose players are mineflayer. */
export class RealWorkspace extends Workspace {
  private readonly players: MineflayerPlayer[] = [];

  constructor() {
    super();
    Object.assign(this.env, {
      JAVA_HOME: jars.javaHome,
      JDK_JAVA_OPTIONS: JAVA_OPTIONS,
      USHER_VELOCITY_JAR: jars.velocity,
      USHER_AGENT_JAR: jars.agent,
      USHER_PAPER_JAR: jars.server,
    });
  }

  /** Resolves once the player has spawned, and rejects if they are refused. */
  join(name: string, address: Address): Promise<MineflayerPlayer> {
    const player = new MineflayerPlayer(name, address);
    this.players.push(player);
    return player.until(({ server }) => server);
  }

  /** Resolves to what the command printed, and rejects if it failed. */
  async succeed(line: string): Promise<string> {
    const { code, stdout, stderr } = await this.usher(line);
    if (code !== 0) throw new Error(`usher ${line} ended with ${code}:\n${stdout}${stderr}`);
    return stdout;
  }

  override async remove(): Promise<void> {
    for (const player of this.players) player.quit();
    await super.remove();
  }
}
