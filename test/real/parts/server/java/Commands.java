package cloud.usher.test.server;

import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;

/** Vanilla's /setblock and /tp, for everyone. */
final class Commands {
  private Commands() {}

  static void register() {
    var position = ArgumentType.RelativeBlockPosition("position");
    var block = ArgumentType.BlockState("block");

    Command setBlock = new Command("setblock");
    setBlock.addSyntax(
        (sender, context) -> {
          Player player = (Player) sender;
          player.getInstance().setBlock(context.get(position).from(player), context.get(block));
        },
        position,
        block);

    Command teleport = new Command("tp");
    teleport.addSyntax(
        (sender, context) -> {
          Player player = (Player) sender;
          player.teleport(context.get(position).from(player).asPos());
        },
        position);

    MinecraftServer.getCommandManager().register(setBlock, teleport);
  }
}
