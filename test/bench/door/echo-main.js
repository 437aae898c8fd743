// Sends back whatever it gets, on the port named, until its input ends.
import { createServer } from "node:net";

const server = createServer({ noDelay: true }, (socket) =>
  socket.on("error", () => {}).pipe(socket),
);
server.listen(Number(process.argv[2]), "127.0.0.1", 4_096, () => console.log("listening"));
process.stdin.on("end", () => process.exit()).resume();
