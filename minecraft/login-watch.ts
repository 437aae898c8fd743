// Tells from what a proxy sends whether it has let a client in, without taking part in the login.
import { ProtocolError } from "./fields.ts";
import { Framing } from "./framing.ts";

/** Of the login state. They are the same in every version. */
const PACKET = { encryptionRequest: 1, loginSuccess: 2, setCompression: 3 };

export class LoginWatch {
  private readonly framing = new Framing();
  private state: "plain" | "encrypted" | "in" | "unreadable" = "plain";

  /** Takes the proxy's next bytes. Returns whether the client is in by now. */
  hear(chunk: Buffer): boolean {
    // It says nothing more until the account is checked. A refusal then ends the connection too.
    if (this.state === "encrypted") this.state = "in";
    if (this.state === "plain") this.read(chunk);
    return this.state === "in";
  }

  private read(chunk: Buffer): void {
    this.framing.push(chunk);
    try {
      while (this.state === "plain") {
        const packet = this.framing.next();
        if (!packet) return;
        const [id] = packet;
        if (id === PACKET.encryptionRequest) this.state = "encrypted";
        if (id === PACKET.loginSuccess || id === PACKET.setCompression) this.state = "in";
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.state = "unreadable";
    }
  }
}
