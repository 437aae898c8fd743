import { UsherError } from "../../model/errors.ts";
import type { Ask } from "../json-api.ts";
import type { ClusterTarget } from "./target.ts";

export function throughApiServer(_target: ClusterTarget): Ask {
  const message =
    "this version cannot ask a cluster's coordinator; get servers, servergroups and proxygroups do work";
  return () => Promise.reject(new UsherError("NotSupported", message));
}
