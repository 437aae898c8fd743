// A player on mineflayer, with what vanilla's client does and mineflayer lacks: cookies and transfers.
import type { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type Message, Witness } from "../../../local/practice/witness.ts";
import { serverOfWorld } from "../../../local/practice/world-name.ts";
import type { Address } from "../../../model/address.ts";
import { until } from "../../support/until.ts";
import type { Position } from "./lobby-map.ts";
import { ensureMineflayer, MINECRAFT_VERSION } from "./parts.ts";

// mineflayer is installed apart from the checkout, so the little that is used of it is declared here.
interface Bot extends EventEmitter {
  _client: EventEmitter & { write(name: string, fields: object): void };
  registry: object;
  chat(line: string): void;
  end(): void;
  blockAt(position: Position): { name: string } | null;
}

interface ChatMessage {
  translate?: string;
  with?: ChatMessage[];
  toString(): string;
}

const load = createRequire(join(await ensureMineflayer(), "package.json"));
const { createBot } = load("mineflayer") as { createBot: (options: object) => Bot };
const vec3 = load("vec3") as (position: Position) => Position;
const chatOf = load("prismarine-chat") as (registry: object) => {
  fromNotch(component: unknown): ChatMessage;
};

const LOGIN_INTENT = 2;
const TRANSFER_INTENT = 3;

export class MineflayerPlayer extends Witness {
  /** Unset once the player has quit. Only this connection's events count. */
  private bot: Bot | undefined;

  /** Starts to connect. */
  constructor(name: string, address: Address) {
    super(name);
    this.dial(address, LOGIN_INTENT);
  }

  command(line: string): void {
    if (this.server === undefined) throw new Error(`${this.name} is not on a server`);
    this.bot?.chat(line.replace(/^\/?/, "/"));
  }

  /** Sends a command, and resolves to the next line of chat that matches. */
  async ask(line: string, answer: RegExp): Promise<string> {
    const before = this.chat.length;
    const find = () => this.chat.slice(before).find(({ text }) => answer.test(text));
    this.command(line);
    await this.until(find);
    return find()!.text;
  }

  /** Resolves once the player is on a server whose name starts so. */
  goTo(name: string): Promise<this> {
    this.command(`server ${name}`);
    return this.until(({ server }) => server?.startsWith(name));
  }

  /** Goes there, and resolves to the block's name in the chunk that the server sent. */
  async lookAt(position: Position): Promise<string> {
    if (!this.blockAt(position)) this.command(`tp ${position.x} 64 ${position.z}`);
    return this.sees(`the chunk of ${position.x} ${position.z}`, () => this.blockAt(position));
  }

  /** Resolves once the server has shown the new block. */
  async place(position: Position, block: string): Promise<void> {
    await this.lookAt(position);
    this.command(`setblock ${position.x} ${position.y} ${position.z} minecraft:${block}`);
    await this.sees(block, () => this.blockAt(position) === block);
  }

  quit(): void {
    this.hangUp();
    this.sawLeave();
  }

  private blockAt(position: Position): string | undefined {
    return this.bot?.blockAt(vec3(position))?.name;
  }

  private sees<T>(what: string, look: () => T): Promise<NonNullable<T>> {
    return until(`${this.name} to see ${what}`, () => {
      if (this.disconnect) throw new Error(`${this.name} was put out: ${this.disconnect.text}`);
      return look();
    });
  }

  private hangUp(): void {
    const { bot } = this;
    this.bot = undefined;
    bot?.end();
  }

  private dial({ host, port }: Address, intent: number): void {
    const bot = createBot({
      username: this.name,
      host,
      port,
      version: MINECRAFT_VERSION,
      auth: "offline",
      hideErrors: true,
      viewDistance: 2,
    });
    // The library has no option for the intent, and always says "login".
    const write = bot._client.write.bind(bot._client);
    bot._client.write = (name, fields) =>
      write(name, name === "set_protocol" ? { ...fields, nextState: intent } : fields);
    this.bot = bot;
    this.listenTo(bot);
  }

  private listenTo(bot: Bot): void {
    const client = bot._client;
    const on = <T>(source: EventEmitter, event: string, handle: (value: T) => void) =>
      source.on(event, (value: T) => this.bot === bot && handle(value));
    const lost = (why: string) =>
      this.sawDisconnect({ key: "disconnect.lost", args: [], text: `Connection lost: ${why}` });

    // A player can act only from the first position that a server gives them.
    let joining: string | undefined;
    on(client, "login", ({ worldState }: { worldState: { name: string } }) => {
      joining = serverOfWorld(worldState.name);
    });
    on(client, "position", () => {
      if (joining !== undefined) this.sawJoin(joining);
      joining = undefined;
    });
    on(client, "start_configuration", () => this.sawLeave());
    on(bot, "message", (message: ChatMessage) => this.sawChat(toMessage(message)));
    on(client, "store_cookie", ({ key, value }: { key: string; value: Buffer }) =>
      this.sawCookie(key, value),
    );
    on(client, "cookie_request", ({ cookie: key }: { cookie: string }) =>
      client.write("cookie_response", { key, value: this.cookies.get(key) }),
    );
    on(client, "transfer", ({ host, port }: Address) => {
      this.hangUp();
      this.dial({ host, port }, TRANSFER_INTENT);
      this.sawTransfer({ host, port, atMs: Date.now() }, "followed");
    });
    on(bot, "kicked", (reason: unknown) =>
      this.sawDisconnect(toMessage(chatOf(bot.registry).fromNotch(reason))),
    );
    on(bot, "error", ({ message }: Error) => lost(message));
    on(bot, "end", lost);
  }
}

function toMessage(message: ChatMessage): Message {
  const args = (message.with ?? []).map(String);
  return { key: message.translate, args, text: message.toString() };
}
