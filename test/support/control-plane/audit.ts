// The API server's own record of what the ServiceAccounts asked of it.
import { readFileSync, statSync } from "node:fs";

export const AUDIT_POLICY = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "Metadata", userGroups: ["system:serviceaccounts"] }, { level: "None" }],
};

export class AuditLog {
  private skippedBytes = 0;

  constructor(private readonly path: string) {}

  /** Leaves out all that has happened so far. */
  forget(): void {
    this.skippedBytes = statSync(this.path).size;
  }

  /** The resource of each write, oldest first. One that changed nothing is here too. */
  writes(): string[] {
    return this.entries()
      .filter(({ verb }) => !["get", "list", "watch"].includes(verb))
      .map(({ objectRef }) => objectRef.resource);
  }

  /** What RBAC or PodSecurity refused, in their words. A namespace on its way out refuses anyone. */
  refusals(): string[] {
    return this.entries()
      .filter(({ responseStatus }) => responseStatus?.code === 403)
      .map(({ responseStatus }) => responseStatus.message)
      .filter((message) => !message.includes("is being terminated"));
  }

  private entries() {
    const log = readFileSync(this.path);
    // The server may have been in the middle of a line when the rest was forgotten.
    const start = log.subarray(0, this.skippedBytes).lastIndexOf("\n") + 1;
    const lines = log.subarray(start).toString().split("\n");
    // What follows the last line break is still being written.
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }
}
