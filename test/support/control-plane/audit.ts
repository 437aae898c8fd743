// The API server's own record of what the ServiceAccounts asked of it.
import { readFileSync } from "node:fs";

export const AUDIT_POLICY = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "Metadata", userGroups: ["system:serviceaccounts"] }, { level: "None" }],
};

export interface Request {
  atMs: number;
  user: string;
  verb: string;
  resource?: string;
  namespace?: string;
  name?: string;
  code: number;
}

export function readAudit(path: string): Request[] {
  // What follows the last line break is still being written.
  const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
  return lines.map((line) => {
    const { requestReceivedTimestamp, user, verb, objectRef, responseStatus } = JSON.parse(line);
    const { resource, namespace, name } = objectRef ?? {};
    const atMs = Date.parse(requestReceivedTimestamp);
    return {
      atMs,
      user: user.username,
      verb,
      resource,
      namespace,
      name,
      code: responseStatus?.code,
    };
  });
}

export function isWrite({ verb }: Request): boolean {
  return !["get", "list", "watch"].includes(verb);
}
