package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.plain;

import cloud.usher.protocol.Reply;
import cloud.usher.protocol.Request;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One thing that /cloud does: it makes a request of its arguments, and lines of the reply. A
 * refusal never reaches {@code lines}.
 */
record Verb(
    String name,
    Words about,
    List<Parameter> parameters,
    Function<List<String>, Request.Builder> request,
    BiFunction<List<String>, Reply, List<Words>> lines) {

  static String permissionOf(String verb) {
    return "usher.command." + verb;
  }

  /** Empty unless the text is what the parameters ask for. */
  Optional<List<String>> parse(String text) {
    boolean endsInText = parameters.stream().anyMatch(Parameter::takesRestOfLine);
    List<String> args =
        text.isEmpty() ? List.of() : List.of(text.split(" +", endsInText ? parameters.size() : 0));
    long required = parameters.stream().filter(Parameter::isRequired).count();
    boolean fits =
        args.size() >= required
            && args.size() <= parameters.size()
            && IntStream.range(0, args.size())
                .allMatch(i -> parameters.get(i).accepts(args.get(i)));
    return fits ? Optional.of(args) : Optional.empty();
  }

  Words usage() {
    var labels = parameters.stream().map(parameter -> " " + parameter.label);
    return plain("/cloud " + name + labels.collect(Collectors.joining()))
        .linking(new Words.Link(name, "", false));
  }
}
