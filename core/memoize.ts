/** `Map.getOrInsertComputed`, which Node 20 lacks. */
export function getOrInsert<Key, Value>(map: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  if (!map.has(key)) map.set(key, make(key));
  return map.get(key) as Value;
}

/** Makes a value once for each key, which are told apart as a Map does. */
export function memoize<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => getOrInsert(known, key, make);
}
