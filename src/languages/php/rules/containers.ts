import type { Protocol } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { libraryTypeName } from '../../../resolve/core/library.js';
import type { MemberChain } from '../../../resolve/core/profile.js';
import { combined, firstKnown } from '../../../resolve/core/values.js';
import type { Known, Value } from '../../../resolve/core/values.js';
import { byProtocol, followChain } from '../../../resolve/members/containers.js';
import { ancestorsOfInstance } from '../../../resolve/types/hierarchy.js';

const CHAINS: Partial<Record<Protocol, readonly MemberChain[]>> = {
  element: [['ǂvalue'], ['getIterator', 'ǂvalue'], ['getIterator', 'current'], ['current']],
  key: [['ǂkey'], ['getIterator', 'ǂkey'], ['key']],
  indexed: [['offsetGet'], ['ǂvalue']],
};

/** What `foreach` and `[]` give: by the type arguments if there are any, else by the methods that they call. */
export function unwrap(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  if (value.kind === 'tuple') return protocol === 'key' ? undefined : combined('union', value.items);
  if (value.kind === 'object') return protocol === 'key' ? undefined : byProtocol(asker, value, 'indexed', wrappers);
  if (value.kind === 'external') return heldByLibrary(value, protocol);
  const held = firstKnown(CHAINS[protocol] ?? [], (chain) => {
    const result = followChain(asker, value, chain, wrappers);
    const isOpen = result?.kind === 'typeParameter' && result.declared.file.isPrelude;
    return isOpen || (result?.kind === 'external' && !libraryTypeName(result)) ? undefined : result;
  });
  if (held || value.kind !== 'instance') return held;
  return firstKnown(ancestorsOfInstance(value), (base) => heldByLibrary(base, protocol));
}

/** A library's collection takes the type of its values last, as in `Collection<int, User>`. */
function heldByLibrary(value: Known, protocol: Protocol): Known {
  if (value?.kind !== 'external' || protocol === 'key') return undefined;
  return value.holds ?? (libraryTypeName(value) ? value.typeArguments?.at(-1) : undefined);
}
