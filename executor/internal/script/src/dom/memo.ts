// Answers about elements are kept only while one piece of our script runs without a pause, for the
// page cannot change in that time.

let caches: Map<unknown, unknown>[] = [];

export function forget(): void {
  for (const cache of caches) cache.clear();
  caches = [];
}

export function memo<K, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as V;
    const value = compute(key);
    if (cache.size === 0) {
      if (caches.length === 0) queueMicrotask(forget);
      caches.push(cache);
    }
    cache.set(key, value);
    return value;
  };
}
