package cloud.usher.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Listens on ports of its own, as Geyser and a web map do. Each answer begins with its pod. */
public final class Echo {
  private static final InetAddress HOST = InetAddress.getLoopbackAddress();
  private static final String POD = Path.of("").toAbsolutePath().getFileName().toString();

  @Subscribe
  public void start(ProxyInitializeEvent event) throws Exception {
    var config = new Properties();
    config.load(Files.newBufferedReader(Path.of("plugins/echo/config.yml")));
    inBackground(
        () -> {
          while (Files.exists(Path.of(config.getProperty("waits-while")))) Thread.sleep(20);
          inBackground(() -> serveUdp(Integer.parseInt(config.getProperty("udp-port"))));
          var server = new ServerSocket(Integer.parseInt(config.getProperty("tcp-port")), 50, HOST);
          while (true) {
            Socket client = server.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  private static Void serveUdp(int port) throws Exception {
    var socket = new DatagramSocket(port, HOST);
    while (true) {
      var packet = new DatagramPacket(new byte[1500], 1500);
      socket.receive(packet);
      packet.setData(answerTo(packet.getData(), packet.getLength()));
      socket.send(packet);
    }
  }

  private static Void serve(Socket client) throws Exception {
    try (client) {
      var bytes = new byte[1500];
      for (int length; (length = client.getInputStream().read(bytes)) >= 0; )
        client.getOutputStream().write(answerTo(bytes, length));
      return null;
    }
  }

  private static byte[] answerTo(byte[] bytes, int length) {
    return (POD + " " + new String(bytes, 0, length, UTF_8)).getBytes(UTF_8);
  }

  private static void inBackground(Callable<Void> work) {
    var thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }
}
