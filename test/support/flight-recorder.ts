// Finds out from the JVM's own flight recorder where the plugin has made a Netty thread wait.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runJdk } from "./test-plugins.ts";

const SETTINGS = fileURLToPath(new URL("blocking.jfc", import.meta.url));
const FRAMES = 256;
const OWN_FRAME = /cloud\.usher\./;
/** A handler of the plugin's that has handed a packet on is on the stack of all that Velocity does with it. */
const PASSING_ON = /AbstractChannelHandlerContext\..*\n\s*cloud\.usher\..*/g;

/** For a proxy's JVM. The recorder's scratch files go with the pod's directory. */
export const RECORD_BLOCKING = [
  `"-XX:StartFlightRecording=settings=${SETTINGS}"`,
  `-XX:FlightRecorderOptions=stackdepth=${FRAMES},repository=recording`,
].join(" ");

/** Each is an event with its stack. Velocity reads its own classes on those threads too. */
export function blockingOnNetty(pid: number): { classLoads: string[]; calls: string[] } {
  const events = recordedBy(pid).filter(
    (event) =>
      event.includes('eventThread = "Netty') && OWN_FRAME.test(event.replace(PASSING_ON, "")),
  );
  const loadsClass = (event: string) =>
    event.startsWith("jdk.FileRead") && event.includes("ClassLoader.loadClass");
  return {
    classLoads: events.filter(loadsClass),
    calls: events.filter((event) => !loadsClass(event)),
  };
}

function recordedBy(pid: number): string[] {
  const scratch = mkdtempSync(join(tmpdir(), "usher-recording-"));
  const file = join(scratch, "blocking.jfr");
  try {
    runJdk("jcmd", String(pid), "JFR.dump", `filename=${file}`);
    return runJdk("jfr", "print", "--stack-depth", String(FRAMES), file).split(/^(?=jdk\.)/m);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
