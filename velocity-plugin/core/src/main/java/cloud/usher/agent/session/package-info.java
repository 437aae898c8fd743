/** Runs the agent: its thread, its timers and its session with the coordinator. */
@NullMarked
package cloud.usher.agent.session;

import org.jspecify.annotations.NullMarked;
