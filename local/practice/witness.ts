export interface Message {
  /** The translation key, if the message has one. */
  key: string | undefined;
  args: string[];
  text: string;
}

export interface TransferSeen {
  host: string;
  port: number;
  atMs: number;
  /** When the player next joined a server. Unset until then, and if the transfer was ignored. */
  landedAtMs?: number;
}

/** What one player saw, over every connection that they made. */
export class Witness {
  /** Unset before the first server, between two, and after leaving. */
  server: string | undefined;
  /** Every server joined, in order. A transfer back to the same server names it again. */
  readonly joined: string[] = [];
  readonly chat: Message[] = [];
  readonly actionBar: Message[] = [];
  readonly transfers: TransferSeen[] = [];
  readonly cookies = new Map<string, Buffer>();
  /** Why the player was put out. A transfer that fails to land counts, and quitting does not. */
  disconnect: Message | undefined;
  /** Every such reason, also those from before the player joined again. */
  readonly disconnects: Message[] = [];
  private readonly listeners = new Set<() => void>();
  private followed: TransferSeen | undefined;

  constructor(readonly name: string) {}

  /** Calls back whenever something is recorded. Returns the way to stop. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Resolves once the condition holds. Rejects if the player is disconnected first, or in time. */
  async until(condition: (player: this) => unknown, timeoutMs = 60_000): Promise<this> {
    let timedOut = false;
    let wake = () => {};
    const stopListening = this.onChange(() => wake());
    const timer = setTimeout(() => {
      timedOut = true;
      wake();
    }, timeoutMs);
    try {
      while (!condition(this)) {
        if (this.disconnect) throw this.failure(`was disconnected: ${this.disconnect.text}`);
        if (timedOut) throw this.failure(`waited ${timeoutMs} ms for ${condition.toString()}`);
        await new Promise<void>((resolve) => (wake = resolve));
      }
      return this;
    } finally {
      clearTimeout(timer);
      stopListening();
    }
  }

  protected sawJoin(server: string): void {
    this.server = server;
    this.joined.push(server);
    if (this.followed) this.followed.landedAtMs ??= Date.now();
    this.changed();
  }

  protected sawLeave(): void {
    this.server = undefined;
    this.changed();
  }

  protected sawChat(message: Message): void {
    this.chat.push(message);
    this.changed();
  }

  protected sawActionBar(message: Message): void {
    this.actionBar.push(message);
    this.changed();
  }

  protected sawCookie(key: string, value: Buffer): void {
    this.cookies.set(key, value);
    this.changed();
  }

  protected sawTransfer(transfer: TransferSeen, outcome: "followed" | "ignored"): void {
    this.transfers.push(transfer);
    if (outcome === "ignored") return this.changed();
    this.followed = transfer;
    this.sawLeave();
  }

  protected sawDisconnect(reason: Message): void {
    if (!this.disconnect) this.disconnects.push(reason);
    this.disconnect ??= reason;
    this.sawLeave();
  }

  /** A client keeps its cookies across a transfer, and not across its list of servers. */
  protected startOver(): void {
    this.disconnect = this.followed = undefined;
    this.cookies.clear();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }

  private failure(what: string): Error {
    const story = `joined [${this.joined.join(", ")}], ${this.transfers.length} transfers`;
    return new Error(`${this.name} (${story}) ${what}`);
  }
}
