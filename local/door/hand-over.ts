// Starts a door, and gives it the ports of the one before. Node passes a socket only to a child,
// so the old door starts the new one. The two may be of different versions.
import { type ChildProcess, spawn } from "node:child_process";
import { Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { Server } from "node:net";
import { identify, type ProcessIdentity } from "../runner/process-identity.ts";
import type { PassedPort, Door } from "./door.ts";
import type { FlowNote } from "./udp-relay.ts";

const ANSWER_MS = 30_000;

export interface DoorStart {
  command: string[];
  env: Record<string, string>;
  /** What a supervisor must show. */
  secret: string;
  logFile: string;
  /** It ends with the process that started it. */
  isTemporary: boolean;
}

/** How a door is found again. */
export interface DoorNote extends ProcessIdentity {
  controlPort: number;
}

export type ToNewDoor =
  | { type: "start"; start: DoorStart }
  | { type: "port"; passed: PassedPort }
  | { type: "flows"; flows: Record<number, FlowNote[]> };

/** Resolves once it answers. It has no port yet. */
export async function startDoor(start: DoorStart): Promise<[ChildProcess, DoorNote]> {
  const [program = "", ...args] = start.command;
  const child = spawn(program, args, {
    cwd: "/",
    env: start.env,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    detached: true,
  });
  const controlPort = Number(await ask(child, { type: "start", start }));
  return [child, { ...identify(child.pid ?? 0), controlPort }];
}

/** Both doors take connections for a moment, so none is refused. Returns when this one may end. */
export async function handOver(
  door: Door,
  heir: ChildProcess,
): Promise<{ emptied: Promise<unknown> }> {
  for (const [passed, socket] of door.passedPorts(identify(process.pid)))
    await ask(heir, { type: "port", passed }, socket);
  const { flows, emptied } = door.retire();
  await ask(heir, { type: "flows", flows });
  heir.disconnect();
  heir.unref();
  return { emptied };
}

/** The heir's side. Returns what takes each message. */
export function takingOver(door: Door): (message: ToNewDoor, socket: unknown) => void {
  const held: [PassedPort, UdpSocket][] = [];
  return (message, socket) => {
    if (message.type === "flows") {
      for (const [passed, udp] of held.splice(0))
        door.takeOver(passed, udp, message.flows[passed.route.port]);
    } else if (message.type === "port") {
      if (socket instanceof Server) door.takeOver(message.passed, socket);
      // Until the flows come, a datagram is lost, which its sender expects, and not sent astray.
      else if (socket instanceof UdpSocket) held.push([message.passed, socket]);
    }
  };
}

/** Ends a door that does not answer. */
async function ask(child: ChildProcess, message: ToNewDoor, socket?: Server | UdpSocket) {
  const failed = new AbortController();
  const fail = (why: unknown) => failed.abort(why);
  const onExit = (code: number | null) => fail(new Error(`it exited with code ${code}`));
  const timer = setTimeout(() => fail(new Error("it did not answer")), ANSWER_MS);
  child.once("exit", onExit);
  try {
    const answer = once(child, "message", { signal: failed.signal });
    // One that could not be started has no channel, and says why in a moment.
    if (child.connected) child.send(message, socket, (error) => error && fail(error));
    return ((await answer) as unknown[])[0];
  } catch (error) {
    child.kill("SIGKILL");
    throw failed.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    child.off("exit", onExit);
  }
}
