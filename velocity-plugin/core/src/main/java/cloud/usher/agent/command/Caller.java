package cloud.usher.agent.command;

import java.util.function.Predicate;

/** Whoever typed the command. An event calls them by this name. */
public record Caller(String name, Predicate<String> permissions) {
  boolean mayUse(String verb) {
    return permissions.test(Verb.permissionOf(verb));
  }
}
