import type { TermId } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import type { External, Known } from '../../../resolve/core/values.js';
import { typeOf } from '../../../resolve/types/declared-values.js';
import { rowsFromCall } from './eloquent.js';

/** Methods of containers and of mocking libraries, which give an instance of the class that they are given. */
const GIVES_INSTANCE = /^(?:get|make|makeWith|mock|spy|partialMock|create(?:Configured|Partial)?(?:Mock|Stub))$/;

export function libraryResult(file: FileView, callee: External, args: readonly TermId[]): Known {
  const given = args.length > 0 && GIVES_INSTANCE.test(callee.path.at(-1) ?? '') ? typeOf(file, args[0]!) : undefined;
  return given?.kind === 'static' ? given.instance : rowsFromCall(callee);
}
