/** Works a value out once for each object. Only for objects that are never changed in place. */
export function remembered<From extends object, Value extends object>(
  derive: (from: From) => Value,
): (from: From) => Value {
  const known = new WeakMap<From, Value>();
  return (from) => {
    const value = known.get(from) ?? derive(from);
    known.set(from, value);
    return value;
  };
}
