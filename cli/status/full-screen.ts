// The terminal's alternate screen. Each frame is drawn whole from the top, so neither a resize nor
// a stray key leaves anything behind, and the scrollback is as it was afterwards.
import { screenOf } from "../terminal/output.ts";
import type { Screen } from "../terminal/text.ts";

const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const ERASE_LINE = "\x1b[2K";
const ERASE_BELOW = "\x1b[J";

/** Takes the screen until the process ends. Returns what redraws it. */
export function openFullScreen(draw: (screen: Screen & { rows: number }) => string[]): () => void {
  const { stdout } = process;
  const redraw = () => {
    const rows = (stdout.rows || 24) - 1;
    const lines = draw({ ...screenOf(stdout), rows }).slice(0, rows);
    stdout.write(HOME + lines.map((line) => `${ERASE_LINE}${line}\n`).join("") + ERASE_BELOW);
  };
  const enter = () => {
    stdout.write(ENTER);
    redraw();
  };
  const leave = () => void stdout.write(LEAVE);
  const suspend = () => {
    leave();
    process.kill(process.pid, "SIGSTOP");
  };

  stdout.on("resize", redraw);
  process.on("SIGTSTP", suspend).on("SIGCONT", enter).on("exit", leave);
  enter();
  return redraw;
}
