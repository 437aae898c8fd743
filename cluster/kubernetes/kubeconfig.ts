import { KubeConfig } from "@kubernetes/client-node";
import { messageOf, UsherError } from "../../model/errors.ts";
import { noSuch } from "../../model/text/words.ts";

/** Where the library points when it finds no configuration. Usher takes that for none. */
const LIBRARY_FALLBACK = "http://localhost:8080";

/** From the file, else KUBECONFIG, else ~/.kube/config, else the account of the pod that this is in. */
export function loadKubeconfig(context?: string, file?: string): KubeConfig {
  const config = new KubeConfig();
  try {
    if (file === undefined) config.loadFromDefault();
    else config.loadFromFile(file);
  } catch (error) {
    // A YAML error goes on to quote the file, and the file holds credentials.
    const [cause] = messageOf(error).split("\n");
    throw new UsherError("CannotStart", `the kubeconfig cannot be read: ${cause}`);
  }
  if (context !== undefined) {
    const names = config.getContexts().map(({ name }) => name);
    if (!names.includes(context))
      throw new UsherError("BadRequest", noSuch("context", context, names));
    config.setCurrentContext(context);
  }
  const server = config.getCurrentCluster()?.server;
  if (!server || server === LIBRARY_FALLBACK) {
    throw new UsherError(
      "CannotStart",
      "no cluster is configured: set KUBECONFIG, or run in a pod that has a service account token",
    );
  }
  return config;
}
