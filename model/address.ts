import * as z from "zod";

export const Address = z.object({ host: z.string(), port: z.int() });
export type Address = z.infer<typeof Address>;

export function formatAddress({ host, port }: Address): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** Reads `host`, `host:port` or `[v6]:port`. */
export function parseAddress(text: string, defaultPort: number): Address {
  const [, bracketed, bare, port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return { host: bracketed ?? bare ?? text, port: port ? Number(port) : defaultPort };
}
