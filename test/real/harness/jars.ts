// What the tests of this layer run. Importing it builds whatever the cache lacks.
import { buildAgentJar, findAgentJar } from "../../../local/jars/agent-jar.ts";
import { ensureJdk } from "../../support/jdk.ts";
import { findVelocity, VELOCITY_3, VELOCITY_4 } from "../../support/velocities.ts";
import { ensureRanksJar, ensureServerJar, JAVA_MAJOR } from "./parts.ts";

const velocity = await findVelocity(VELOCITY_4);
if (!velocity) throw new Error("there is no jar of Velocity 4: `npm test -- real` gets one");

export const jars = {
  javaHome: await ensureJdk(JAVA_MAJOR),
  velocity,
  agent: findAgentJar() ?? (await buildAgentJar(await findVelocity(VELOCITY_3))),
  server: await ensureServerJar(),
  ranks: await ensureRanksJar(velocity),
};

/** Every JVM here lives for seconds, which is too short for the optimizing compiler to pay. */
export const JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
