/**
 * Turns Velocity's events into the agent's, and the agent's effects into calls on Velocity.
 * Listeners only hand work to the agent's thread, and everything else here belongs to that thread.
 */
@NullMarked
package cloud.usher.velocity;

import org.jspecify.annotations.NullMarked;
