package cloud.usher.velocity;

import cloud.usher.agent.KickCause;
import cloud.usher.agent.Text;
import com.velocitypowered.api.network.ProtocolVersion;
import com.velocitypowered.api.proxy.Player;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.translation.GlobalTranslator;

/** Writes and reads Minecraft's chat components. */
final class Components {
  private static final Pattern PLACEHOLDER = Pattern.compile("%(?:([1-9])\\$)?s");

  private Components() {}

  /** For a login that has no Player yet. Velocity translates its own keys as it sends them. */
  static Component refusal(Text text) {
    return translatable(text).color(NamedTextColor.RED);
  }

  static Component of(Text text, Player reader) {
    Component line = translatable(text);
    if (reader.getProtocolVersion().noLessThan(ProtocolVersion.MINECRAFT_1_19_4)) return line;

    // An older client knows no fallbacks, and would show the bare key.
    Locale locale = Objects.requireNonNullElse(reader.getEffectiveLocale(), Locale.US);
    Component translated = GlobalTranslator.render(line, locale);
    return translated instanceof TranslatableComponent
        ? Component.text(text.inEnglish())
        : translated;
  }

  static Component connectionLost() {
    return Component.translatable("disconnect.lost");
  }

  static Component loggingInTooFast() {
    return Component.translatable("velocity.error.logging-in-too-fast");
  }

  static KickCause causeOf(Component reason) {
    return KickCause.of(
        reason instanceof TranslatableComponent translatable ? translatable.key() : plain(reason));
  }

  /**
   * In English, as far as the proxy knows the words. Only a client knows those of the game's keys.
   */
  static String plain(Component message) {
    return flatten(GlobalTranslator.render(message, Locale.US));
  }

  // Adventure's own serializer leaves out the arguments, which hold the reason for a ban.
  private static String flatten(Component part) {
    var text = new StringBuilder();
    if (part instanceof TextComponent literal) text.append(literal.content());
    if (part instanceof TranslatableComponent words) text.append(fill(words));
    for (Component child : part.children()) text.append(flatten(child));
    return text.toString();
  }

  private static String fill(TranslatableComponent words) {
    List<String> args =
        words.arguments().stream().map(each -> flatten(each.asComponent())).toList();
    String fallback = words.fallback();
    if (fallback == null)
      return args.isEmpty() ? words.key() : words.key() + ": " + String.join(", ", args);
    var text = new StringBuilder();
    Matcher found = PLACEHOLDER.matcher(fallback);
    // Each argument once, or a short message could nest its way to any length.
    var unused = new ArrayList<>(args);
    for (int next = 0; found.find(); ) {
      int index = found.group(1) == null ? next++ : Integer.parseInt(found.group(1)) - 1;
      String arg = index < unused.size() ? unused.set(index, "") : "";
      found.appendReplacement(text, Matcher.quoteReplacement(arg));
    }
    return found.appendTail(text).toString();
  }

  private static Component translatable(Text text) {
    var args = text.args().stream().map(Component::text).toList();
    return Component.translatable()
        .key(text.key())
        .fallback(text.fallback())
        .arguments(args)
        .build();
  }
}
