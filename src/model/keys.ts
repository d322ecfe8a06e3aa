/**
 * A 31-bit hash of a name within a container. Keys only choose which files to look at or to resolve again, so a
 * collision costs time and never changes an answer.
 */
export function keyOf(container: string, name: string): number {
  return keyWithin(containerSeed(container), name);
}

/** The part of a key that depends on the container alone, for those who make many keys in one. */
export function containerSeed(container: string): number {
  return Math.imul(fnv1a(0x811c9dc5 | 0, container), FNV_PRIME);
}

export function keyWithin(seed: number, name: string): number {
  // The shift keeps keys within the range that V8 stores without boxing.
  return fnv1a(seed, name) >> 1;
}

/** Each key once, in rising order. */
export function sortedKeys(keys: readonly number[]): Int32Array {
  const sorted = new Int32Array(keys).sort();
  let length = 0;
  for (let index = 0; index < sorted.length; index++) {
    if (index === 0 || sorted[index] !== sorted[length - 1]) sorted[length++] = sorted[index]!;
  }
  return length === sorted.length ? sorted : sorted.slice(0, length);
}

const FNV_PRIME = 0x01000193;

function fnv1a(seed: number, text: string): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  }
  return hash;
}
