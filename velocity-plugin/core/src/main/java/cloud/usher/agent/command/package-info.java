/** What /cloud understands and says, free of Velocity. */
@NullMarked
package cloud.usher.agent.command;

import org.jspecify.annotations.NullMarked;
