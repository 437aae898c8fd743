// A practice server names its one world after itself. That name is in the packet that joins a
// player to a server, and no proxy rewrites it.
const NAMESPACE = "usher:";

export function worldOfServer(server: string): string {
  return NAMESPACE + server;
}

/** On any other kind of server, this is the world's own name. */
export function serverOfWorld(world: string): string {
  return world.startsWith(NAMESPACE) ? world.slice(NAMESPACE.length) : world;
}
