// Gets the programs that layers need. Each function throws Unavailable if its own cannot be had.
import { tmpdir } from "node:os";
import { downloadJar, requestFromPaperMc } from "../../local/jars/download.ts";
import { runGradle } from "../../local/jars/gradle.ts";
import { findJava } from "../../local/jars/java.ts";
import { cachedVelocityJar, findVelocityJar, VELOCITY_VERSION } from "../../local/jars/programs.ts";
import { onPath } from "../../local/jars/tools.ts";
import { messageOf } from "../../model/errors.ts";
import { ensureChromium } from "../../test/support/chromium.ts";
import { ensureTool } from "../../test/support/conda-program.ts";
import { ensurePrograms } from "../../test/support/control-plane/programs.ts";
import { ensureHaproxy } from "../../test/support/haproxy-program.ts";
import { ensurePrometheus } from "../../test/support/prometheus-programs.ts";
import { Unavailable } from "./layer.ts";

const REPOSITORY = "https://repo.papermc.io/repository/maven-public";
const HOW_TO_GET_VELOCITY = "set USHER_VELOCITY_JAR to a jar from https://papermc.io/downloads";

export async function needJava(): Promise<void> {
  try {
    findJava();
  } catch (error) {
    throw new Unavailable(messageOf(error));
  }
}

/** Gradle is started once, since it can be on PATH and still have no Java to run on. */
export async function needGradle(): Promise<void> {
  await runGradle({ projectDir: tmpdir(), tasks: ["--version"] }).catch((error: unknown) => {
    throw new Unavailable(messageOf(error));
  });
}

export async function needControlPlane(): Promise<void> {
  await ensurePrograms().catch((error: unknown) => {
    throw new Unavailable(messageOf(error));
  });
}

export async function needHaproxy(): Promise<void> {
  await ensureHaproxy().catch((error: unknown) => {
    throw new Unavailable(messageOf(error));
  });
}

export async function needPrometheus(): Promise<void> {
  await ensurePrometheus().catch((error: unknown) => {
    throw new Unavailable(messageOf(error));
  });
}

export async function needChromium(): Promise<void> {
  await ensureChromium().catch((error: unknown) => {
    throw new Unavailable(messageOf(error));
  });
}

export async function needShellLinters(): Promise<{ actionlint: string; shellcheck: string }> {
  const need = async (program: string) =>
    onPath(program) ??
    ensureTool("linters", program, ["actionlint", "shellcheck"]).catch((error: unknown) => {
      throw new Unavailable(messageOf(error));
    });
  return { actionlint: await need("actionlint"), shellcheck: await need("shellcheck") };
}

export async function needVelocityJar(service?: string): Promise<string> {
  const found = findVelocityJar();
  if (found) return found;
  const path = cachedVelocityJar();
  await downloadJar("velocity", VELOCITY_VERSION, path, service).catch(noVelocity);
  return path;
}

/** The adapter compiles against a Velocity jar, or else against the API in PaperMC's repository. */
export async function needVelocityApi(repository = REPOSITORY): Promise<void> {
  if (findVelocityJar()) return;
  const versions = `${repository}/com/velocitypowered/velocity-api/maven-metadata.xml`;
  await requestFromPaperMc(versions).then((response) => response.body?.cancel(), noVelocity);
}

function noVelocity(error: unknown): never {
  throw new Unavailable(
    `there is no Velocity jar, and ${messageOf(error)}: ${HOW_TO_GET_VELOCITY}`,
  );
}
