/**
 * As `{ ...base, ...fields }`, for thousands at a time. V8 gives each result of that spread a class
 * of its own, which is slow to make and to read.
 */
export function withFields<Base extends object, const Fields extends object>(
  base: Base,
  fields: Fields,
): Omit<Base, keyof Fields> & Fields {
  return Object.assign({}, base, fields);
}
