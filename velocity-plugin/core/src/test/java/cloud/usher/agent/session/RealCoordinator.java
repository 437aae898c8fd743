package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;

/** The coordinator that ships, in a Node process. test/support/coordinator-fixture.ts drives it. */
final class RealCoordinator {
  final URI url;
  private final Process process;
  private final BufferedReader answers;
  private final PrintWriter commands;

  /** Port 0 takes a free one. */
  RealCoordinator(int port, int epoch) throws IOException {
    String fixture = "test/support/coordinator-fixture.ts";
    process =
        new ProcessBuilder("node", "--import", "tsx", fixture, "" + port, "" + epoch)
            .directory(new File(System.getProperty("usher.repository")))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = process.inputReader();
    commands = new PrintWriter(process.outputWriter(), true);
    url = URI.create(readAnswer());
  }

  String ask(String command) throws IOException {
    commands.println(command);
    return readAnswer();
  }

  /** Asks until that is the answer. The test's timeout bounds the wait. */
  void expect(String command, String answer) throws IOException, InterruptedException {
    while (!ask(command).equals(answer)) Thread.sleep(20);
  }

  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  private String readAnswer() throws IOException {
    String line = answers.readLine();
    assertNotNull(line, "the coordinator ended: has `npm install` been run?");
    return line;
  }
}
