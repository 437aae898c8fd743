/** Implements the plugin API, with nothing of Velocity in it. */
@NullMarked
package cloud.usher.agent.api;

import org.jspecify.annotations.NullMarked;
