package cloud.usher.agent.api;

import cloud.usher.api.Allocation;
import cloud.usher.api.Door;
import cloud.usher.api.ExecResult;
import cloud.usher.api.Group;
import cloud.usher.api.Network;
import cloud.usher.api.NetworkPlayer;
import cloud.usher.api.Proxy;
import cloud.usher.api.Release;
import cloud.usher.api.Server;
import cloud.usher.api.Transfer;
import cloud.usher.api.UsherException;
import cloud.usher.protocol.AllocationInfo;
import cloud.usher.protocol.GroupInfo;
import cloud.usher.protocol.Line;
import cloud.usher.protocol.MemberInfo;
import cloud.usher.protocol.NetworkInfo;
import cloud.usher.protocol.PlayerInfo;
import cloud.usher.protocol.ReleaseInfo;
import cloud.usher.protocol.TransferInfo;
import cloud.usher.protocol.TransferKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what the coordinator replies into the API's records. */
final class Replies {
  private static final Pattern BLANK = Pattern.compile("%s");

  private Replies() {}

  static Network network(NetworkInfo info) {
    return new Network(
        info.getName(),
        count(info.hasPlayers(), info.getPlayers()),
        info.getProxyGroupsList().stream().map(group -> group(group, Replies::proxy)).toList(),
        info.getServerGroupsList().stream().map(group -> group(group, Replies::server)).toList());
  }

  static Allocation allocation(AllocationInfo info) {
    return new Allocation(info.getName(), info.getGroup(), info.getServer(), info.getAddress());
  }

  static NetworkPlayer player(PlayerInfo info) {
    return new NetworkPlayer(
        UUID.fromString(info.getUuid()), info.getName(), info.getProxy(), word(info.getServer()));
  }

  static Release release(ReleaseInfo info) {
    return new Release(
        info.getNumber(),
        info.getStage(),
        Instant.ofEpochMilli((long) info.getAtMs()),
        word(info.getBy()),
        List.copyOf(info.getChangesList()),
        info.getReached(),
        info.getDropped(),
        info.getDisconnected(),
        word(info.getRejection()));
  }

  static Transfer transfer(TransferInfo info) {
    return new Transfer(
        info.getId(),
        info.getPlayer(),
        info.getFrom(),
        word(info.getTo()),
        info.getServer(),
        info.getKind() == TransferKind.TRANSFER_KIND_FORCED,
        word(info.getOutcome()),
        word(info.getReason()),
        Duration.ofMillis(Integer.toUnsignedLong(info.getAgeMs())),
        Optional.of(Duration.ofMillis(info.getDurationMs())).filter(took -> !took.isZero()));
  }

  static ExecResult execResult(cloud.usher.protocol.ExecResult result) {
    var failure =
        Optional.of(result.getRefusal())
            .filter(refusal -> result.hasRefusal())
            .map(refusal -> new UsherException(refusal.getCode(), inEnglish(refusal.getReason())));
    return new ExecResult(result.getName(), result.getReply(), failure);
  }

  static String inEnglish(Line line) {
    if (line.getKey().isEmpty()) return line.getFallback();
    var args = line.getArgsList().iterator();
    return BLANK
        .matcher(line.getFallback())
        .replaceAll(
            blank -> args.hasNext() ? Matcher.quoteReplacement(inEnglish(args.next())) : "");
  }

  private static <M> Group<M> group(GroupInfo info, Function<MemberInfo, M> member) {
    return new Group<>(
        info.getName(),
        word(info.getChangeover()),
        word(inEnglish(info.getWait())),
        info.getMembersList().stream().map(member).toList());
  }

  private static Proxy proxy(MemberInfo info) {
    return new Proxy(
        info.getName(),
        info.getPhase(),
        count(info.hasPlayers(), info.getPlayers()),
        info.getStale(),
        word(info.getLeaveReason()));
  }

  private static Server server(MemberInfo info) {
    return new Server(
        info.getName(),
        info.getPhase(),
        count(info.hasPlayers(), info.getPlayers()),
        info.getStale(),
        word(info.getLeaveReason()),
        info.getSlots(),
        info.getDoorClosed() ? Door.CLOSED : Door.OPEN,
        info.getHeld(),
        word(info.getAllocation()));
  }

  private static OptionalInt count(boolean known, int players) {
    return known ? OptionalInt.of(players) : OptionalInt.empty();
  }

  private static Optional<String> word(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }
}
