/**
 * The agent in a proxy, as a state machine that knows nothing of Velocity. {@link
 * cloud.usher.agent.Agent} is the place to start reading.
 */
@NullMarked
package cloud.usher.agent;

import org.jspecify.annotations.NullMarked;
