// Whether this machine can run a network.
import { FULL_DISK_COST } from "../../local/state/disk.ts";
import { type Check, check, found, type Outcome, type Reading, Unread } from "./finding.ts";

/** What `usher up` would refuse a thing with, or undefined if it would take it. */
export type Objection = string | undefined;

export interface MachineFacts {
  node: { version: string; oldest: string };
  java: Objection;
  jars: { name: string; variable: string; objection: Reading<Objection> }[];
  stateDir: Objection;
  disk: Objection;
}

export function judgeMachine({ node, java, jars, stateDir, disk }: MachineFacts): Check[] {
  const isOld = node.version.localeCompare(node.oldest, "en", { numeric: true }) < 0;
  const needsJava = "Velocity and Paper need it; usher demo and usher up --practice run without";
  const otherState = "mend or move what is named here, or choose another with --state-dir";
  return [
    check(`Node.js ${node.version}`, [
      isOld &&
        found(
          "NodeTooOld",
          "Node.js",
          `${node.version} is too old`,
          `install ${node.oldest} or newer`,
        ),
    ]),
    check("Java", [java !== undefined && found("JavaUnusable", "Java", needsJava, java)]),
    ...jars.map((jar) => check(jar.name, [judgeJar(jar)])),
    check("state directory", [
      stateDir !== undefined && found("StateUnusable", "state directory", stateDir, otherState),
    ]),
    check("room on the disk", [
      disk !== undefined &&
        found(
          "DiskFilling",
          "state directory",
          `its disk ${disk}`,
          `make room, because ${FULL_DISK_COST}`,
        ),
    ]),
  ];
}

function judgeJar({ name, variable, objection }: MachineFacts["jars"][number]): Outcome {
  if (objection === undefined || objection instanceof Unread) return objection;
  const fix = `set ${variable} to a good jar; or unset it, and delete the jar if it is in Usher's cache`;
  return found("JarUnusable", name, objection, fix);
}
