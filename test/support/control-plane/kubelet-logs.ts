// The one route of a kubelet that the API server asks for a pod's log.
import { createServer, type Server } from "node:https";
import { issueAuthority } from "../../../operator/tls/issue.ts";

/** From the range that is reserved for documentation. The API server reaches it through its tunnel. */
export const KUBELET = { ip: "192.0.2.2", port: 10_250 };
const LOOK_MS = 100;

/** It listens nowhere, and is handed its connections. A line's time is when it was first asked for. */
export async function kubeletLogs(logOf: (pod: string) => string): Promise<Server> {
  const times = new Map<string, string>();
  return createServer(await issueAuthority(Date.now()), (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, "https://kubelet");
    const pod = pathname.split("/")[3];
    const sinceMs = Date.parse(query.get("sinceTime") ?? "") || 0;
    const lines = () =>
      (logOf(pod).match(/.*\n/g) ?? [])
        .map((text, index) => {
          const key = `${pathname} ${index}`;
          if (!times.has(key)) times.set(key, new Date().toISOString().replace("Z", "000000Z"));
          return { text, at: times.get(key)! };
        })
        .filter(({ at }) => Date.parse(at) >= sinceMs)
        .map(({ text, at }) => (query.get("timestamps") ? `${at} ${text}` : text));
    let sent = Math.max(0, lines().length - Number(query.get("tailLines") ?? Infinity));
    const send = () => {
      const all = lines();
      response.write(all.slice(sent).join(""));
      sent = all.length;
    };
    response.flushHeaders();
    send();
    if (!query.get("follow")) return void response.end();
    const timer = setInterval(send, LOOK_MS);
    response.on("close", () => clearInterval(timer));
  });
}
