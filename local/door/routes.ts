// Which proxies a public port leads to.
import type { Pod } from "../../model/resources/core.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { isPodReady, isServing, podAddress } from "../../model/resources/pod.ts";
import { ownPortsOf } from "../runner/ports.ts";
import type { EmbeddedStore } from "../store/store.ts";
import type { Route } from "./door.ts";
import { runningProxies } from "./proxy-ports.ts";
import { isForPlayers } from "./public-ports.ts";

/** A port for players that is no longer open still takes joins, since transfers come back to it. */
export function routeOf(
  store: EmbeddedStore,
  {
    protocol,
    port,
    leadsTo,
    isOpen,
  }: Pick<Route, "protocol" | "port" | "leadsTo"> & { isOpen: boolean },
  { passThrough }: { passThrough?: boolean },
): Route {
  const isExtra = !isForPlayers(leadsTo);
  const proxies = runningProxies(store.all("Pod"), leadsTo.group);
  const group = store.all("ProxyGroup").find(({ metadata }) => metadata.name === leadsTo.group);
  const backendOf = (pod: Pod) => {
    const address = podAddress(pod);
    const own = isExtra ? ownPortsOf(pod).get(leadsTo.name) : address?.port;
    return address && own ? { host: address.host, port: own } : [];
  };
  return {
    protocol,
    port,
    leadsTo,
    backends: isExtra && !isOpen ? [] : proxies.filter(takesNewcomers).flatMap(backendOf),
    running: protocol === "UDP" ? proxies.flatMap(backendOf) : [],
    isExtra,
    hasFrontEnd: Boolean(passThrough || group?.spec.expose.proxyProtocol),
  };
}

function takesNewcomers(pod: Pod): boolean {
  return isServing(pod) && isPodReady(pod) && !isDeleted(pod);
}
