package cloud.usher.agent.command;

import cloud.usher.protocol.GroupInfo;
import cloud.usher.protocol.MemberInfo;
import cloud.usher.protocol.NetworkInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Walks the description of a network. */
final class Groups {
  private Groups() {}

  static List<GroupInfo> all(NetworkInfo network) {
    return Stream.concat(
            network.getProxyGroupsList().stream(), network.getServerGroupsList().stream())
        .toList();
  }

  static List<MemberInfo> members(List<GroupInfo> groups) {
    return groups.stream().flatMap(group -> group.getMembersList().stream()).toList();
  }

  static Optional<GroupInfo> named(NetworkInfo network, String name) {
    return all(network).stream()
        .filter(group -> group.getName().equalsIgnoreCase(name))
        .findFirst();
  }

  /** Of the groups, and then of their members. */
  static Stream<String> names(NetworkInfo network) {
    return Stream.concat(
        all(network).stream().map(GroupInfo::getName),
        members(all(network)).stream().map(MemberInfo::getName));
  }
}
