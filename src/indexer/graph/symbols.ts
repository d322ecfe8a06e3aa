import path from 'node:path';
import { languageById } from '../../languages/index.js';
import { isSymbol } from '../../model/facts.js';
import type { Declaration, FileOutline } from '../../model/facts.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import type { SourceRecord } from '../../store/records.js';

const OPTIONAL_FIELDS = ['signature', 'overloads', 'doc', 'tags', 'decorators', 'visibility'] as const;

export function fileSymbol({ path: file, info }: SourceRecord): CodeSymbol {
  const name = path.posix.basename(file);
  return {
    id: file,
    name,
    qualifiedName: file,
    kind: 'file',
    file,
    line: 1,
    startLine: 1,
    endLine: info.lines,
    flags: 0,
  };
}

/** In source order. */
export function symbolsOf(record: SourceRecord, outline: FileOutline): CodeSymbol[] {
  const { qualifiesBySpace } = languageById(record.language).conventions;
  const top = { qualifier: qualifiesBySpace ? (outline.space ?? '') : '', id: undefined };
  const scopes: { qualifier: string; id: string | undefined }[] = [];
  const symbols: CodeSymbol[] = [];
  for (const declaration of outline.declarations) {
    const outer = scopes[declaration.parent] ?? top;
    const qualifiedName = qualify(outer.qualifier, declaration);
    if (isSymbol(declaration)) {
      const symbol = symbolOf(record.path, declaration, qualifiedName, outer.id);
      symbols.push(symbol);
      scopes.push({ qualifier: qualifiedName, id: symbol.id });
    } else {
      const isContainer = declaration.kind === 'block' || declaration.space !== undefined;
      scopes.push({ qualifier: isContainer ? qualifiedName : outer.qualifier, id: outer.id });
    }
  }
  return symbols.sort((a, b) => a.line - b.line);
}

function qualify(qualifier: string, { name }: Declaration): string {
  return qualifier === '' || name === '' ? qualifier + name : `${qualifier}.${name}`;
}

function symbolOf(
  file: string,
  declaration: Declaration & { kind: SymbolKind },
  qualifiedName: string,
  parent: string | undefined,
): CodeSymbol {
  const { key, name, kind, line, startLine, endLine, flags } = declaration;
  const symbol: CodeSymbol = {
    id: symbolId(file, key),
    name,
    qualifiedName,
    kind,
    file,
    line,
    startLine,
    endLine,
    flags,
  };
  if (parent !== undefined) symbol.parent = parent;
  for (const field of OPTIONAL_FIELDS) {
    if (declaration[field] !== undefined) symbol[field] = declaration[field] as never;
  }
  return symbol;
}
