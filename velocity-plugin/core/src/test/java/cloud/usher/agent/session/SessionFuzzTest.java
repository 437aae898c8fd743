package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cloud.usher.agent.FuzzedCases;
import cloud.usher.protocol.CoordinatorMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SessionFuzzTest implements Session.Owner {
  private final Random random = FuzzedCases.random();
  private final List<Object> heard = new ArrayList<>();

  @Test
  void hearsWhatTypeScriptWroteHoweverItIsCut() throws InvalidProtocolBufferException {
    var sent = new ArrayList<Object>();
    List<byte[]> frames = FuzzedCases.bytes("frames");
    for (byte[] frame : frames) sent.add(CoordinatorMessage.parseFrom(frame));
    deliver(frames);
    assertEquals(sent, heard);
  }

  @Test
  void hearsNothingAfterAFrameThatCannotBeRead() {
    for (byte[] frame : FuzzedCases.bytes("mangledFrames")) {
      List<Object> expected;
      try {
        expected =
            List.of(CoordinatorMessage.parseFrom(frame), CoordinatorMessage.getDefaultInstance());
      } catch (InvalidProtocolBufferException e) {
        expected = List.of("it sent a frame that cannot be read");
      }
      heard.clear();
      deliver(List.of(frame, new byte[0]));
      assertEquals(expected, heard, () -> HexFormat.of().formatHex(frame));
    }
  }

  private void deliver(List<byte[]> frames) {
    var clock = new VirtualScheduler();
    var socket = new FakeSocket(new Session(clock, this));
    socket.listener.onOpen(socket);
    for (byte[] frame : frames) {
      int at = 0;
      while (random.nextBoolean()) {
        int end = random.nextInt(at, frame.length + 1);
        socket.deliver(Arrays.copyOfRange(frame, at, end), false);
        at = end;
      }
      socket.deliver(Arrays.copyOfRange(frame, at, frame.length), true);
      clock.advance(0);
    }
  }

  @Override
  public void opened() {}

  @Override
  public void received(CoordinatorMessage message) {
    heard.add(message);
  }

  @Override
  public void ended(String why) {
    heard.add(why);
  }
}
