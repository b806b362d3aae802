/** Remembers a function's result on each object that it is given. A WeakMap would cost more in garbage collection. */
export function once<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const slot = Symbol();
  return (key) => {
    const holder = key as Record<symbol, Result | undefined>;
    holder[slot] ??= compute(key);
    return holder[slot];
  };
}
