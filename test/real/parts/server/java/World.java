package cloud.usher.test.server;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.instance.InstanceContainer;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.instance.block.Block;
import net.minestom.server.world.DimensionType;

/** An Anvil world, which is flat wherever its region files hold nothing. */
final class World {
  static final int SURFACE_Y = 64;

  private final InstanceContainer instance;
  // The lock lasts only as long as its channel is reachable.
  private final FileChannel sessionLock;

  World(Path folder, String serverName) throws IOException {
    Files.createDirectories(folder);
    sessionLock = FileChannel.open(folder.resolve("session.lock"), CREATE, WRITE);
    if (sessionLock.tryLock() == null) throw new IOException(folder + " is already locked");

    // As on the practice server, the dimension's name tells a client which server it is on.
    Key dimension = Key.key("usher", serverName);
    instance =
        new InstanceContainer(
            UUID.randomUUID(), DimensionType.OVERWORLD, new AnvilLoader(folder), dimension);
    instance.setGenerator(unit -> unit.modifier().fillHeight(0, SURFACE_Y, Block.STONE));
    MinecraftServer.getInstanceManager().registerInstance(instance);
    recordVersion(folder.getFileName().toString());
  }

  InstanceContainer instance() {
    return instance;
  }

  void save() {
    instance.saveChunksToStorage().join();
    instance.saveInstance().join();
    System.out.println("Saved " + instance.getChunks().size() + " chunks");
  }

  /** Minestom keeps level.dat as the instance's tags, and puts nothing there by itself. */
  private void recordVersion(String levelName) {
    CompoundBinaryTag level = instance.tagHandler().asCompound();
    CompoundBinaryTag version =
        CompoundBinaryTag.builder()
            .putString("Name", MinecraftServer.VERSION_NAME)
            .putInt("Id", MinecraftServer.DATA_VERSION)
            .build();
    CompoundBinaryTag data =
        level
            .getCompound("Data")
            .putString("LevelName", levelName)
            .putInt("DataVersion", MinecraftServer.DATA_VERSION)
            .put("Version", version);
    instance.tagHandler().updateContent(level.put("Data", data));
    instance.saveInstance().join();
  }
}
