// Echo.java for the practice proxy, which loads no plugins. Node imports it through NODE_OPTIONS.
import { createSocket } from "node:dgram";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { basename } from "node:path";
import { parse } from "yaml";

const HOST = "127.0.0.1";
const config = parse(readFileSync("plugins/echo/config.yml", "utf8"));
const answerTo = (words) => `${basename(process.cwd())} ${words}`;

const waiting = setInterval(() => {
  if (existsSync(config["waits-while"])) return;
  clearInterval(waiting);
  const socket = createSocket("udp4").bind(config["udp-port"], HOST).unref();
  socket.on("message", (words, { port, address }) => socket.send(answerTo(words), port, address));
  createServer((client) => {
    client.on("data", (words) => client.write(answerTo(words))).on("error", () => {});
    client.unref();
  })
    .listen(config["tcp-port"], HOST)
    .unref();
}, 20).unref();
