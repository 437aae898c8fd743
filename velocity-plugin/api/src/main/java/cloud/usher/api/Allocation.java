package cloud.usher.api;

/**
 * A server that is Ready, and kept for one caller.
 *
 * @param name the name of the Allocation resource
 * @param group the server's group
 * @param server the server's name
 * @param address its host and port, as proxies reach it
 */
public record Allocation(String name, String group, String server, String address) {}
