// How a supervisor steers a door: JSON over HTTP on loopback, with a secret from the state directory.
import { timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { messageOf, systemCodeOf } from "../../model/errors.ts";
import type { OpenPort, Route } from "./door.ts";
import type { DoorNote, DoorStart } from "./hand-over.ts";

const HOST = "127.0.0.1";
const ANSWER_MS = 5_000;
/** Open connections would need no new descriptor when either side has run out. */
const agent = new Agent({ keepAlive: true });

/** A supervisor makes these to the door of an earlier Usher, so they are only ever added to. */
export interface Calls {
  listen(asked: { host: string; route: Route }): Promise<number>;
  route(routes: Route[]): Promise<unknown>;
  ports(nothing: null): Promise<OpenPort[]>;
  /** Starts the next door. This one carries on as it is. */
  startHeir(start: DoorStart): Promise<DoorNote>;
  /** Gives that door every port, and ends with the last connection. It may be asked twice. */
  handOver(nothing: null): Promise<unknown>;
}

interface Answer {
  result?: unknown;
  error?: { message: string; code: string | undefined };
}

/** Resolves to the port. */
export async function serveControl(secret: string, calls: Calls): Promise<number> {
  const expected = Buffer.from(secret);
  const answer = async (asked: IncomingMessage): Promise<Answer> => {
    try {
      const call = calls[asked.url?.slice(1) as keyof Calls] as (body: unknown) => Promise<unknown>;
      return { result: await call(await json(asked)) };
    } catch (error) {
      return { error: { message: messageOf(error), code: systemCodeOf(error) } };
    }
  };
  const server = createServer({ keepAliveTimeout: 0 }, (asked, reply) => {
    const shown = Buffer.from(asked.headers.authorization ?? "");
    if (shown.length !== expected.length || !timingSafeEqual(shown, expected))
      return void asked.destroy();
    void answer(asked).then((body) => reply.end(JSON.stringify(body)));
  });
  await once(server.listen(0, HOST), "listening");
  server.on("error", () => {});
  return (server.address() as AddressInfo).port;
}

export async function callDoor<Name extends keyof Calls>(
  { controlPort: port, secret }: { controlPort: number; secret: string },
  name: Name,
  body: Parameters<Calls[Name]>[0],
  patienceMs = ANSWER_MS,
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const headers = { authorization: secret };
  const signal = AbortSignal.timeout(patienceMs);
  const asking = request({
    host: HOST,
    port,
    method: "POST",
    path: `/${name}`,
    headers,
    agent,
    signal,
  });
  asking.on("error", () => {}).end(JSON.stringify(body));
  const [reply] = (await once(asking, "response")) as [IncomingMessage];
  const { result, error } = (await json(reply)) as Answer;
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return result as Awaited<ReturnType<Calls[Name]>>;
}
