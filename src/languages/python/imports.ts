import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { bodyOwnerOf, localScopeOf } from './state.js';

export const imports: Handlers = {
  import(node, file) {
    claimAll(node, file);
    for (const imported of node.childrenForFieldName('name')) {
      const path = imported.childForFieldName('name') ?? imported;
      const alias = imported.childForFieldName('alias');
      const module = file.importModule(file.textOf(path), path);
      const [first = ''] = file.textOf(path).split('.');
      // `import a.b` binds `a`.
      if (alias || first === file.textOf(path)) bindImport(alias ? file.textOf(alias) : first, module, node, file);
      else bindImport(first, file.impliedModule(first), node, file);
    }
  },

  importFrom(node, file) {
    const from = node.childForFieldName('module_name');
    if (!from) return;
    const module = file.importModule(file.textOf(from).replace(/\s/g, ''), from);
    if (childOfType(node, 'wildcard_import')) {
      // The last import of a name wins, and the resolver takes the first.
      file.facts.globs.unshift({ target: module, scope: NONE, reach: 'both', line: node.line });
    }
    for (const imported of node.childrenForFieldName('name')) {
      const name = imported.childForFieldName('name') ?? imported;
      const target = file.facts.member(module, file.textOf(name));
      file.refer('import', name, target);
      bindImport(file.textOf(imported.childForFieldName('alias') ?? name), target, node, file);
    }
    claimAll(node, file);
  },
};

function bindImport(name: string, target: TermId, statement: Node, file: Extraction): void {
  const scope = localScopeOf(statement, file);
  if (scope) return file.bindName(name, target, statement.startIndex, scope);
  file.facts.aliases.push({
    name,
    target,
    scope: bodyOwnerOf(statement, file),
    reach: 'both',
    line: statement.line,
  });
}

function claimAll(statement: Node, file: Extraction): void {
  for (const identifier of statement.descendantsOfType('identifier')) file.claim(identifier);
}

/** Reads `__all__`, unless a part of it is computed. */
export function finishImports(root: Node, file: Extraction): void {
  const statements = childrenOf(root);
  file.facts.file.hasTopLevelEffects = statements.some((statement) => statement.firstNamedChild?.type === 'call');
  const lists = statements
    .map((statement) => (file.text.startsWith('__all__', statement.startIndex) ? file.textOf(statement) : ''))
    .filter(Boolean);
  const isLiteral = (text: string): boolean => !/[a-z]/i.test(text.replace(/^__all__[^=(]*|#.*|"[^"]*"|'[^']*'/g, ''));
  if (lists.length === 0 || !lists.every(isLiteral)) return;
  file.facts.file.publicNames = lists.flatMap((text) => [...text.matchAll(/["'](\w+)["']/g)].map((match) => match[1]!));
}
