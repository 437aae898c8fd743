import { StateDir } from "../../local/state/state-dir.ts";
import { UsherError } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import { localEndpoint } from "../connection/connect.ts";
import type { TargetOptions } from "../connection/connection.ts";
import { examineMachine } from "../doctor/examine-machine.ts";
import { check, found, type Section } from "../doctor/finding.ts";
import { layOutReport, reportOf } from "../doctor/report.ts";
import { isKubectlPlugin } from "../declarations/kubectl-plugin.ts";
import { readSources } from "../manifest/files.ts";
import { checkManifest } from "../manifest/check.ts";
import { printJson, write } from "../terminal/output.ts";

export interface DoctorOptions extends TargetOptions {
  file?: string[];
  output?: "json";
}

export async function doctor({ file, output, ...target }: DoctorOptions): Promise<void> {
  const report = reportOf(await examineWith(file, target));
  if (output) printJson(report);
  else write(process.stdout, (screen) => layOutReport(report, screen));
  if (report.errors > 0) process.exitCode = 1;
}

async function examineWith(paths: string[] | undefined, target: TargetOptions): Promise<Section[]> {
  if (!paths) return examine(target, []);
  const sources = await readSources(paths);
  let manifest: Document[];
  try {
    manifest = checkManifest(sources).map(({ document }) => document);
  } catch (error) {
    if (!(error instanceof UsherError)) throw error;
    const invalid = found("InvalidManifest", paths.join(", "), error.message, "correct it there");
    return [{ title: "Manifest", checks: [check("manifest", [invalid])] }];
  }
  return examine(target, manifest);
}

async function examine(target: TargetOptions, manifest: Document[]): Promise<Section[]> {
  if (!meansCluster(target)) return examineMachine(new StateDir(target.stateDir), manifest);
  return (await import("../doctor/examine-cluster.ts")).examineCluster(target, manifest);
}

/** Doctor looks where the other verbs would, even if they would find nothing there. */
function meansCluster(target: TargetOptions): boolean {
  try {
    return localEndpoint(target) === undefined;
  } catch (error) {
    if (!(error instanceof UsherError) || error.code !== "NotRunning") throw error;
    return isKubectlPlugin() || (target.namespace ?? target.context) !== undefined;
  }
}
