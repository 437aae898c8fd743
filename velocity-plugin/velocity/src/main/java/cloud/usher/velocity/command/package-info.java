/** Connects /cloud to Brigadier and to chat. */
@NullMarked
package cloud.usher.velocity.command;

import org.jspecify.annotations.NullMarked;
