import { listen, type Listener } from "../../../local/practice/listener.ts";
import type { Exit } from "../../../local/runner/pod-process.ts";
import { answerStatus } from "../../../minecraft/status.ts";
import type { Address } from "../../../model/address.ts";
import type { Pod } from "../../../model/resources/core.ts";

/** In a server group's `env`, for a test that needs more servers than there can be processes. */
export const LIGHT = { name: "TEST_LIGHT_SERVER", value: "true" };

export function isLight({ spec }: Pod): boolean {
  return spec.containers[0].env?.some(({ name }) => name === LIGHT.name) ?? false;
}

/** A game server inside the test's own process. It answers status pings, and lets nobody in. */
export class LightServer {
  private exit!: (exit: Exit) => void;
  readonly exited = new Promise<Exit>((resolve) => (this.exit = resolve));
  private readonly listener: Promise<Listener>;

  constructor(address: Address) {
    this.listener = listen({
      ...address,
      proxyProtocol: false,
      farewell: { translate: "multiplayer.disconnect.server_shutdown" },
      async serve(client) {
        await client.expect("handshake");
        await answerStatus(client, { motd: "", online: 0, max: 0 });
      },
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
    this.exit({ exitCode: 0 });
  }

  signal(): void {
    void this.stop();
  }
}
