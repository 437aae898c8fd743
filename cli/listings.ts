/** What `usher get` lists. Apart from the verb, so that `--help` need not load it. */
export const LISTINGS = [
  "servers",
  "proxies",
  "servergroups",
  "proxygroups",
  "players",
  "transfers",
] as const;
export type Listing = (typeof LISTINGS)[number];
