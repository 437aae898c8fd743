package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.joined;
import static cloud.usher.agent.command.Words.plain;
import static cloud.usher.agent.command.Words.say;

import cloud.usher.protocol.GroupInfo;
import cloud.usher.protocol.MemberInfo;
import cloud.usher.protocol.NetworkInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What list, info and status show. */
final class NetworkLines {
  private NetworkLines() {}

  static List<Words> list(NetworkInfo network, List<String> args) {
    if (args.isEmpty()) return groups(network, 1);
    String name = args.get(0);
    GroupInfo group = Groups.named(network, name).orElse(null);
    if (group != null) {
      int page = args.size() > 1 ? Integer.parseInt(args.get(1)) : 1;
      return Pages.under(
          groupRow(group), group.getMembersList(), NetworkLines::memberRow, page, group.getName());
    }
    if (args.size() == 1 && Parameter.PAGE.accepts(name))
      return groups(network, Integer.parseInt(name));
    var near = Labels.nearest(name, Groups.all(network).stream().map(GroupInfo::getName));
    return List.of(Labels.unknown(say("unknown-group", "no group is named '%s'", name), near));
  }

  static List<Words> info(NetworkInfo network, String name) {
    for (GroupInfo group : Groups.all(network)) {
      if (group.getName().equalsIgnoreCase(name)) return groupInfo(group);
      for (MemberInfo member : group.getMembersList()) {
        if (member.getName().equalsIgnoreCase(name)) return memberInfo(member, group);
      }
    }
    var complaint = say("unknown-name", "no group, server or proxy is named '%s'", name);
    return List.of(Labels.unknown(complaint, Labels.nearest(name, Groups.names(network))));
  }

  static List<Words> status(NetworkInfo network) {
    var lines = new ArrayList<Words>();
    lines.add(heading(network));
    lines.add(
        detail(
            say(
                "status.proxies",
                "Proxies: %s",
                Labels.phases(Groups.members(network.getProxyGroupsList())))));
    lines.add(
        detail(
            say(
                "status.servers",
                "Servers: %s",
                Labels.phases(Groups.members(network.getServerGroupsList())))));
    var busy =
        Groups.all(network).stream()
            .flatMap(
                group ->
                    progress(group)
                        .map(
                            words ->
                                detail(
                                    say(
                                        "status.group",
                                        "%s: %s",
                                        Labels.name(group.getName()),
                                        words)))
                        .stream())
            .toList();
    lines.addAll(
        busy.isEmpty()
            ? List.of(detail(say("status.calm", "Nothing is rolling or waiting.")))
            : Pages.first(busy));
    return lines;
  }

  private static List<Words> groups(NetworkInfo network, int page) {
    return Pages.under(
        heading(network), Groups.all(network), group -> detail(groupRow(group)), page, "");
  }

  private static Words heading(NetworkInfo network) {
    return say(
            "network",
            "Network %s: %s",
            plain(network.getName()).in(Words.Tone.STRONG),
            Labels.players(network.hasPlayers(), network.getPlayers()))
        .in(Words.Tone.QUIET);
  }

  private static Words groupRow(GroupInfo group) {
    var members = group.getMembersList();
    boolean known =
        members.stream().allMatch(member -> member.hasPlayers() || !mayHavePlayers(member));
    var facts =
        new ArrayList<>(
            List.of(
                Labels.phases(members),
                Labels.players(known, members.stream().mapToInt(MemberInfo::getPlayers).sum())));
    if (!group.getChangeover().isEmpty())
      facts.add(rolling(group).hovering(progress(group).orElseThrow()));
    return row(Labels.name(group.getName()), facts);
  }

  private static boolean mayHavePlayers(MemberInfo member) {
    return !Set.of("Pending", "Starting", "Failed", "Sleeping").contains(member.getPhase());
  }

  private static List<Words> groupInfo(GroupInfo group) {
    var lines =
        new ArrayList<>(
            Pages.under(
                groupRow(group),
                group.getMembersList(),
                NetworkLines::memberRow,
                1,
                group.getName()));
    progress(group).ifPresent(words -> lines.add(1, detail(words)));
    return lines;
  }

  private static Optional<Words> progress(GroupInfo group) {
    if (group.hasWait())
      return Optional.of(Words.of(group.getWait()).in(Words.Tone.LEAVING).linking(why(group)));
    return group.getChangeover().isEmpty() ? Optional.empty() : Optional.of(rolling(group));
  }

  private static Words rolling(GroupInfo group) {
    Words state =
        group.getChangeover().equals("Waiting")
            ? say("roll.waiting", "waiting to roll")
            : say("roll.begun", "rolling");
    return state.in(Words.Tone.COMING).linking(why(group));
  }

  private static Words.Link why(GroupInfo group) {
    return new Words.Link("why", group.getName(), true);
  }

  private static Words memberRow(MemberInfo member) {
    var facts = new ArrayList<>(vitals(member));
    for (Mark mark : marks(member)) facts.add(mark.word.hovering(mark.meaning));
    return detail(row(Labels.name(member.getName()), facts));
  }

  private static List<Words> memberInfo(MemberInfo member, GroupInfo group) {
    Words title =
        say("member-of", "%s of %s", Labels.name(member.getName()), Labels.name(group.getName()));
    var lines = new ArrayList<>(List.of(row(title, vitals(member))));
    if (member.getPhase().equals("Sleeping") && !member.getUnderMaintenance()) {
      Words wake =
          plain("/cloud wake " + member.getName())
              .linking(new Words.Link("wake", member.getName(), false));
      lines.add(
          detail(
              say("meaning.asleep", "Its world is kept. A join wakes it, and so does %s.", wake)));
    }
    for (Mark mark : marks(member)) lines.add(detail(mark.meaning));
    return lines;
  }

  private static List<Words> vitals(MemberInfo member) {
    if (member.getPhase().equals("Sleeping")) return List.of(Labels.phase(member.getPhase()));
    Words players =
        member.hasPlayers() && member.getSlots() > 0
            ? say("players.of", "%s/%s players", member.getPlayers(), member.getSlots())
            : Labels.players(member.hasPlayers(), member.getPlayers());
    return List.of(Labels.phase(member.getPhase()), players);
  }

  /** A word in a listing, and a sentence when hovered over or shown in detail. */
  private record Mark(Words word, Words meaning) {}

  private static List<Mark> marks(MemberInfo member) {
    var marks = new ArrayList<Mark>();
    if (!member.getAllocation().isEmpty())
      marks.add(
          new Mark(
              say("mark.allocated", "allocated"),
              say(
                  "meaning.allocated",
                  "It is allocated as %s, and takes only its own players.",
                  member.getAllocation())));
    if (member.getUnderMaintenance())
      marks.add(
          new Mark(
              say("mark.maintenance", "under maintenance"),
              say("meaning.maintenance", "Nothing starts it until its maintenance has ended.")));
    if (member.getStopping())
      marks.add(
          new Mark(
              say("mark.stopping", "stopping"),
              say("meaning.stopping", "Its players have been told that it stops.")));
    if (member.getDoorClosed())
      marks.add(
          new Mark(
              say("mark.closed", "door closed"),
              say("meaning.closed", "Its door is closed, so it takes no joins.")));
    if (member.getHeld())
      marks.add(
          new Mark(
              say("mark.held", "held"),
              say("meaning.held", "It is held: no roll or scale-down takes it.")));
    if (member.getStale())
      marks.add(
          new Mark(
              say("mark.stale", "stale"),
              say("meaning.stale", "It does not run the current spec of its group.")));
    String reason = member.getLeaveReason();
    if (!reason.isEmpty())
      marks.add(new Mark(plain(reason), say("meaning.leaving", "Reason for leaving: %s.", reason)));
    return marks;
  }

  private static Words row(Words title, List<Words> facts) {
    return say("row", "%s: %s", title, joined(facts, ", ")).in(Words.Tone.QUIET);
  }

  private static Words detail(Words words) {
    return say("detail", "  %s", words).in(Words.Tone.QUIET);
  }
}
