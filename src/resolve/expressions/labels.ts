import type { TermId } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';

const DEEPEST = 8;
const ELIDED = '…';

/** A short form of a term as code, such as `auth('admin')`. Facts keep no source text, so it is put together. */
export function labelOf(file: FileView, id: TermId, depth = 0): string {
  const term = depth > DEEPEST ? undefined : file.term(id);
  const inner = (part: TermId): string => labelOf(file, part, depth + 1);
  switch (term?.[0]) {
    case 'declared':
      return file.declared(term[1][0]!).data.name;
    case 'name':
      return term[1];
    case 'module':
      return term[1].split(/[/:]/).at(-1)!;
    case 'member':
      if (file.term(term[1])?.[0] === 'module') return importLabel(file, id, inner(term[1]), term[2]);
      return `${inner(term[1])}.${term[2]}`.replace(`${ELIDED}.`, '');
    case 'call':
    case 'new':
      return `${inner(term[1])}(${term[2].map(inner).join(', ')})`;
    case 'literal':
      return isStringType(file, term[1]) ? `'${term[2]}'` : term[2];
    case 'keyword':
      return `${term[1]}=${inner(term[2])}`;
    case 'self':
      return 'this';
    case 'local':
      return file.term(term[1])?.[0] === 'instance' && term[2] === undefined ? ELIDED : inner(term[2] ?? term[1]);
    default:
      return ELIDED;
  }
}

/** A dependency's function keeps its package in front, as `initialize()` alone would say nothing. */
function importLabel(file: FileView, id: TermId, module: string, name: string): string {
  const value = evaluate(file, id);
  if (name === 'default') {
    const declared = value?.kind === 'named' ? value.found[0]!.declared.data.name : name;
    return declared === 'default' ? module : declared;
  }
  const saysItsPackage = /[A-Z]/.test(name) || name === module || /^\.*$/.test(module);
  return value?.kind === 'external' && !saysItsPackage ? `${module}.${name}` : name;
}

/** Whether this is what a prelude calls the type of a string literal. */
export function isStringType({ profile }: FileView, name: string): boolean {
  return name === profile.types.string || /^str(ing)?$/i.test(name);
}
