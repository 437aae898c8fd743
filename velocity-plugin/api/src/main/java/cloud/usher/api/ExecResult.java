package cloud.usher.api;

import java.util.Optional;

/**
 * What one console made of a command.
 *
 * @param name a server or a proxy
 * @param reply what it answered, as plain text
 * @param failure why it gave no answer
 */
public record ExecResult(String name, String reply, Optional<UsherException> failure) {}
