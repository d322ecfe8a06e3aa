import { groupBy } from './groups.js';

/** Computes its value at the first call. */
export function lazy<Value>(compute: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: compute() }).value;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Finds items by the value of a field. They are grouped at the first call. */
export function grouped<Item, Field extends keyof Item>(
  items: () => readonly Item[],
  field: Field,
): (key: Item[Field]) => readonly Item[] {
  const groups = lazy(() => groupBy(items(), (item) => item[field]));
  return (key) => groups().get(key) ?? [];
}
