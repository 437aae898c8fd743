package cloud.usher.velocity;

import cloud.usher.agent.KickCause;
import cloud.usher.agent.Text;
import com.velocitypowered.api.network.ProtocolVersion;
import com.velocitypowered.api.proxy.Player;
import java.util.Locale;
import java.util.Objects;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TranslatableComponent;
import net.kyori.adventure.text.serializer.plain.PlainTextComponentSerializer;
import net.kyori.adventure.translation.GlobalTranslator;

/** Writes and reads Minecraft's chat components. */
final class Components {
  private Components() {}

  static Component of(Text text, Player reader) {
    var args = text.args().stream().map(Component::text).toList();
    Component line =
        Component.translatable().key(text.key()).fallback(text.fallback()).arguments(args).build();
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
        reason instanceof TranslatableComponent translatable
            ? translatable.key()
            : PlainTextComponentSerializer.plainText().serialize(reason));
  }
}
