/** The import and export statements of a version of a file. Adding to them changes no behaviour; redirecting one does. */
import type { ImportSyntax } from '../../model/conventions.js';
import type { Import } from '../../model/facts.js';
import type { FileVersion } from './diff.js';

interface Binding {
  line: number;
  /** Other files can import it. */
  isOffered: boolean;
  /** The specifier, and the name there. */
  origin: string;
}

const LONGEST_STATEMENT = 500;
/** The last line of a list of names. */
const CLOSING = /^\s*[)}]+[;,]?\s*$/;
/** A name that a statement binds, with the name that it renames. */
const BOUND_NAME = /(?:([\w$*]+)(?:\s+as\s+|:\s+))?(?<![\w$])([\w$]+)(?![\w$]|\s*(?:[.(]|::))/g;
const QUOTED = /(["']).*?\1/g;

/** The first and last line of the statement that holds a specifier. */
function spanOf(
  { line }: Import,
  lines: readonly string[],
  leading: ImportSyntax['leading'],
): [first: number, last: number] {
  let first = line;
  if (leading?.last.test(lines[line - 1] ?? '')) {
    while (first > 1 && line - first < LONGEST_STATEMENT && !leading.first.test(lines[first - 1]!)) first--;
  }
  const isOpen = (last: number) => {
    const text = lines.slice(first - 1, last).join('');
    return text.split(/[({]/).length > text.split(/[)}]/).length;
  };
  let last = line;
  while (last < lines.length && last - line < LONGEST_STATEMENT && isOpen(last)) last++;
  return [first, last];
}

function statementsOf({ outline, lines, conventions }: FileVersion) {
  const { inCode, leading } = conventions.importSyntax ?? {};
  const isPlain = ({ form, line }: Import) =>
    (form === 'static' || form === 'reexport') && !inCode?.test(lines[line - 1] ?? '');
  return outline.imports.filter(isPlain).map((one) => ({ ...one, span: spanOf(one, lines, leading) }));
}

export function importLinesOf(version: FileVersion): Set<number> {
  const spans = statementsOf(version).map(({ span }) => span);
  return new Set(
    spans.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => first + index)),
  );
}

export function bindingLinesOf(version: FileVersion): Set<number> {
  const { outline, lines, conventions } = version;
  // `export default run()` is an alias, and code as well.
  const plainAliases = [...outline.aliases, ...outline.globs].filter(
    ({ line }) => !/[("'`]/.test(lines[line - 1] ?? ''),
  );
  const numbers = new Set([...plainAliases.map(({ line }) => line), ...importLinesOf(version)]);
  lines.forEach((text, index) => {
    if (CLOSING.test(text) || conventions.importSyntax?.opening?.test(text)) numbers.add(index + 1);
  });
  return numbers;
}

/** Where each imported or exported name comes from. */
export function bindingsOf(version: FileVersion): Map<string, Binding> {
  const { outline, lines } = version;
  const unnamed = version.conventions.importSyntax?.unnamed;
  const bindings = new Map<string, Binding>();
  for (const { specifier, line, span } of unnamed ? statementsOf(version) : []) {
    const text = lines
      .slice(span[0] - 1, span[1])
      .join('\n')
      .replace(QUOTED, '')
      .replace(unnamed!, '');
    for (const [, original, name] of text.matchAll(BOUND_NAME)) {
      bindings.set(name!, { line, isOffered: false, origin: `${specifier} ${original ?? name}` });
    }
  }
  const declared = new Set(outline.declarations.map(({ name }) => name));
  for (const { name, line, reach } of outline.aliases) {
    if (reach !== 'outside' || !/^[\w$]+$/.test(name) || declared.has(name)) continue;
    bindings.set(name, { line, isOffered: true, origin: bindings.get(name)?.origin ?? '' });
  }
  return bindings;
}
