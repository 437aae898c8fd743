/**
 * What a Velocity plugin can ask of Usher. Start at {@link cloud.usher.api.Usher}.
 *
 * <p>Nothing here takes or returns null. Later versions may add methods to {@code Usher},
 * components to records, and new phases, outcomes and error codes. So read records through their
 * accessors, and neither construct them nor take them apart with patterns.
 */
package cloud.usher.api;
