import type { Listener } from "../../../local/practice/listener.ts";
import { startPracticeServer } from "../../../local/practice/server.ts";
import type { Exit } from "../../../local/keeper/record.ts";
import type { Address } from "../../../model/address.ts";
import type { Pod } from "../../../model/resources/core.ts";
import { systemClock } from "../../../runtime/clock.ts";

/** In a server group's `env`, for a test that needs more servers than there can be processes. */
export const LIGHT = { name: "TEST_LIGHT_SERVER", value: "true" };

/** It reads no Secret, so it lets players in only where the Network has this forwarding secret. */
export const LIGHT_SECRET = "light";

export function isLight({ spec }: Pod): boolean {
  return spec.containers[0].env?.some(({ name }) => name === LIGHT.name) ?? false;
}

/** A practice server inside the test's own process. */
export class LightServer {
  isRunning = true;
  private exit!: (exit: Exit) => void;
  readonly exited = new Promise<Exit>((resolve) => (this.exit = resolve));
  private readonly listener: Promise<Listener>;

  constructor(name: string, address: Address) {
    this.listener = startPracticeServer({
      ...address,
      name,
      motd: "",
      maxPlayers: 1_000,
      forwardingSecret: LIGHT_SECRET,
      clock: systemClock,
      print() {},
    });
  }

  /** Rejects if its address is taken, which fails the pod. */
  async listens(): Promise<boolean> {
    await this.listener;
    return true;
  }

  async stop(): Promise<void> {
    await this.listener.then(
      (listener) => listener.close(),
      () => {},
    );
    this.isRunning = false;
    this.exit({ exitCode: 0 });
  }

  signal(): void {
    void this.stop();
  }
}
