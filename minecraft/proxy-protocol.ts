// HAProxy's PROXY protocol, by which a front end tells who is really calling.
import { isIP, isIPv4, type Socket, SocketAddress } from "node:net";
import { ProtocolError, Reader, unsignedShort } from "./fields.ts";

export interface Endpoint {
  address: string;
  port: number;
}

export interface ProxyHeader {
  length: number;
  /** Unset when the front end calls for itself, as in a health check. */
  source?: Endpoint;
}

const V1_SIGNATURE = Buffer.from("PROXY ");
const V1_MAX_BYTES = 107;
const V2_SIGNATURE = Buffer.from("\r\n\r\n\0\r\nQUIT\n");
const V2_FIXED_BYTES = 16;
const Command = { local: 0x20, proxy: 0x21 };
const Family = { tcp4: 0x11, tcp6: 0x21 };

/** A version 2 header. */
export function writeProxyHeader(source: Endpoint, destination: Endpoint): Buffer {
  const addresses = [source.address, destination.address].map(unmapped);
  const ipv4 = addresses.every((address) => isIPv4(address));
  const body = Buffer.concat([
    ...addresses.map(ipv4 ? ipv4Bytes : ipv6Bytes),
    unsignedShort.write(source.port),
    unsignedShort.write(destination.port),
  ]);
  const kind = Buffer.of(Command.proxy, ipv4 ? Family.tcp4 : Family.tcp6);
  return Buffer.concat([V2_SIGNATURE, kind, unsignedShort.write(body.length), body]);
}

/** Reads either version. Undefined while the bytes so far could still become a header. */
export function parseProxyHeader(bytes: Buffer): ProxyHeader | undefined {
  if (couldBe(V2_SIGNATURE, bytes)) return parseV2(bytes);
  if (couldBe(V1_SIGNATURE, bytes)) return parseV1(bytes);
  throw new ProtocolError("the connection does not start with a PROXY header");
}

/** Takes the header off a socket, and leaves what follows it unread. */
export function readProxyHeader(socket: Socket): Promise<ProxyHeader> {
  return readWith(socket, parseProxyHeader);
}

/** The same, for a caller that may send none. Its header is then empty. */
export function readOptionalProxyHeader(socket: Socket): Promise<ProxyHeader> {
  return readWith(socket, (bytes) =>
    couldBe(V2_SIGNATURE, bytes) || couldBe(V1_SIGNATURE, bytes)
      ? parseProxyHeader(bytes)
      : { length: 0 },
  );
}

function couldBe(signature: Buffer, bytes: Buffer): boolean {
  return signature.subarray(0, bytes.length).equals(bytes.subarray(0, signature.length));
}

function readWith(socket: Socket, parse: typeof parseProxyHeader): Promise<ProxyHeader> {
  return new Promise((resolve, reject) => {
    let bytes = Buffer.alloc(0);
    const onClose = () => reject(new Error("the connection closed before its PROXY header"));
    const onReadable = () => {
      bytes = Buffer.concat([bytes, (socket.read() as Buffer | null) ?? Buffer.alloc(0)]);
      try {
        const header = parse(bytes);
        if (!header) return;
        socket.off("readable", onReadable).off("close", onClose);
        socket.unshift(bytes.subarray(header.length));
        resolve(header);
      } catch (error) {
        socket.destroy();
        reject(error);
      }
    };
    socket.on("readable", onReadable).on("close", onClose);
  });
}

/** A socket that listens on both families reports an IPv4 caller as ::ffff:a.b.c.d. */
export function unmapped(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/i, "");
}

function parseV1(bytes: Buffer): ProxyHeader | undefined {
  const end = bytes.subarray(0, V1_MAX_BYTES).indexOf("\r\n");
  if (end < 0) {
    if (bytes.length < V1_MAX_BYTES) return undefined;
    throw new ProtocolError("a PROXY line is too long");
  }
  const length = end + 2;
  const words = bytes.toString("latin1", 0, end).split(" ");
  const [, family, address = "", , port = ""] = words;
  if (family === "UNKNOWN") return { length };
  const validAddress = isIP(address) !== 0 && family === `TCP${isIP(address)}`;
  const validPort = /^\d+$/.test(port) && Number(port) <= 0xffff;
  if (words.length !== 6 || !validAddress || !validPort) {
    throw new ProtocolError("a PROXY line is malformed");
  }
  return { length, source: { address: unmapped(address), port: Number(port) } };
}

function parseV2(bytes: Buffer): ProxyHeader | undefined {
  if (bytes.length < V2_FIXED_BYTES) return undefined;
  const [command, family] = bytes.subarray(V2_SIGNATURE.length);
  if (command !== Command.local && command !== Command.proxy) {
    throw new ProtocolError("a PROXY header has an unknown version or command");
  }
  const length = V2_FIXED_BYTES + bytes.readUInt16BE(V2_FIXED_BYTES - 2);
  if (bytes.length < length) return undefined;
  const overTcp = family === Family.tcp4 || family === Family.tcp6;
  if (command === Command.local || !overTcp) return { length };

  const body = new Reader(bytes.subarray(V2_FIXED_BYTES, length));
  const addressBytes = family === Family.tcp4 ? 4 : 16;
  const source = body.take(2 * addressBytes).subarray(0, addressBytes);
  const address = family === Family.tcp4 ? source.join(".") : ipv6Text(source);
  return { length, source: { address, port: unsignedShort.read(body) } };
}

function ipv4Bytes(address: string): Buffer {
  return Buffer.from(address.split(".").map(Number));
}

export function ipv6Bytes(address: string): Buffer {
  const literal = isIPv4(address) ? `::ffff:${address}` : address.replace(/%.*/, "");
  // A URL writes every group in hexadecimal, a dotted tail included.
  const [head = "", tail = ""] = new URL(`http://[${literal}]`).hostname.slice(1, -1).split("::");
  const hex = (groups: string) =>
    groups.replace(/(\w+):?/g, (_, group: string) => group.padStart(4, "0"));
  return Buffer.from(hex(head) + hex(tail).padStart(32 - hex(head).length, "0"), "hex");
}

function ipv6Text(bytes: Buffer): string {
  const address = bytes.toString("hex").replace(/(.{4})(?!$)/g, "$1:");
  return unmapped(new SocketAddress({ address, family: "ipv6" }).address);
}
