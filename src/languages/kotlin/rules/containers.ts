import { Flag } from '../../../model/facts.js';
import type { Protocol } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { libraryTypeName } from '../../../resolve/core/library.js';
import type { Known, Value } from '../../../resolve/core/values.js';
import { byProtocol, chainFor, followChains } from '../../../resolve/members/containers.js';

/** Where `map` or `for` works on a library's `Page<T>` or `Mono<T>`, it gives a `T`. */
function heldByLibrary(value: Value): Known {
  const isGeneric = value.kind === 'external' && libraryTypeName(value) !== undefined;
  return isGeneric && value.typeArguments?.length === 1 ? value.typeArguments[0] : undefined;
}

export function elementOf(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  return heldByLibrary(value) ?? byProtocol(asker, value, protocol, wrappers);
}

export function hasElements(asker: FileView, value: Value): boolean {
  return value.kind !== 'static' && (heldByLibrary(value) ?? chainFor(asker, value, 'element')) !== undefined;
}

/** A part of a value that is taken apart: by `component1`, as a map's entry, or as a data class. */
export function component(asker: FileView, value: Value, index: number): Known {
  const properties =
    value.kind === 'instance' ? value.type.children('all').filter((each) => each.has(Flag.Parameter)) : [];
  const names = [`component${index + 1}`, properties[index]?.data.name, ['getKey', 'getValue'][index]];
  return followChains(
    asker,
    value,
    names.flatMap((name) => (name === undefined ? [] : [[name]])),
  );
}
