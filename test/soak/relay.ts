import { once } from "node:events";
import { type AddressInfo, createServer, Socket } from "node:net";
import type { Address } from "../../model/address.ts";

export const CUTS = ["black hole", "reset"] as const;
export type Cut = (typeof CUTS)[number];

/** A stretch of network on loopback, which can be cut. */
export class Relay {
  private readonly server = createServer({ noDelay: true }, (caller) => this.admit(caller));
  private readonly sockets = new Set<Socket>();
  private cutAs: Cut | undefined;
  private readonly heldBack: (() => void)[] = [];

  private constructor(private readonly target: Address) {}

  /** Port 0 takes a free one. It listens for as long as this process lives. */
  static async open(at: Address, target: Address): Promise<Relay> {
    const relay = new Relay(target);
    await once(relay.server.listen(at), "listening");
    return relay;
  }

  get address(): Address {
    const { address: host, port } = this.server.address() as AddressInfo;
    return { host, port };
  }

  get isInUse(): boolean {
    return this.sockets.size > 0;
  }

  /** In a black hole neither end hears anything, not even that the other has hung up. */
  cut(as: Cut): void {
    this.cutAs = as;
    if (as === "reset") for (const socket of this.sockets) socket.resetAndDestroy();
  }

  /** What a black hole held back arrives now, as TCP would send it again. */
  mend(): void {
    this.cutAs = undefined;
    for (const deliver of this.heldBack.splice(0)) deliver();
  }

  private admit(caller: Socket): void {
    if (this.cutAs === "reset") return void caller.resetAndDestroy();
    const callee = new Socket().setNoDelay();
    this.carry(() => callee.connect(this.target));
    this.pour(caller, callee);
    this.pour(callee, caller);
  }

  private pour(from: Socket, to: Socket): void {
    this.sockets.add(from);
    // Or Node would answer a hang-up itself, from the far side of a black hole.
    from.allowHalfOpen = true;
    from.on("data", (chunk) => this.carry(() => to.write(chunk)));
    from.on("end", () => this.carry(() => to.end()));
    // A close follows every error.
    from.on("error", () => {});
    from.on("close", () => {
      this.sockets.delete(from);
      this.carry(() => to.destroySoon());
    });
  }

  private carry(deliver: () => void): void {
    if (this.cutAs === "black hole") this.heldBack.push(deliver);
    else deliver();
  }
}
