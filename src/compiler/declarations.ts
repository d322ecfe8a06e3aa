import { type Node, SyntaxKind } from 'typescript/ast';
import type { NodeHandle } from 'typescript/async';
import { type Declaration, isSymbol } from '../model/facts.js';
import type { CheckedProgram } from './program.js';
import type { SettleSource } from './source.js';

/** A declaration that the checker names, in an indexed file. */
export interface Place {
  path: string;
  node: Node;
  /** Of its name. */
  offset: number;
  /** The same declaration in the facts, if it is a symbol there. */
  symbol: Declaration | undefined;
}

/** The parts of a node that can lead to its name. */
type Named = Node & { name?: Named; left?: Named; argumentExpression?: Named; expression?: Named; text?: string };

const VALUE_KINDS = new Set([SyntaxKind.ArrowFunction, SyntaxKind.FunctionExpression, SyntaxKind.ClassExpression]);
const HOLDER_KINDS = new Set([
  SyntaxKind.VariableDeclaration,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.BinaryExpression,
  SyntaxKind.ExportAssignment,
]);

/** Joins the checker's declarations to those of the facts, by the offset of their name. */
export class Declarations {
  private readonly downloads = new Map<string, Promise<unknown>>();
  private readonly symbolsByOffset = new Map<string, Map<number, Declaration>>();

  constructor(
    private readonly source: SettleSource,
    private readonly program: CheckedProgram,
  ) {}

  /** Those of the handles that lie in indexed files. */
  placesOf(handles: readonly NodeHandle[]): Promise<Place[]> {
    const own = handles.filter((handle) => this.program.fileOfHandle(handle.path));
    return Promise.all(own.map((handle) => this.placeOf(handle)));
  }

  private async placeOf(handle: NodeHandle): Promise<Place> {
    // Resolving downloads the whole tree of the file, once for each call that starts before the first has ended.
    if (!this.downloads.has(handle.sourceFileId)) this.downloads.set(handle.sourceFileId, handle.resolve());
    await this.downloads.get(handle.sourceFileId);
    const node: Named = (await handle.resolve())!;
    const { path } = this.program.fileOfHandle(handle.path)!;
    const isHeld = VALUE_KINDS.has(node.kind) && HOLDER_KINDS.has(node.parent.kind);
    const symbol = this.symbolOf(path, node) ?? (isHeld ? this.symbolOf(path, node.parent) : undefined);
    return { path, node, offset: (nameOf(node) ?? node).getStart(), symbol };
  }

  private symbolOf(path: string, node: Named): Declaration | undefined {
    if (node.kind === SyntaxKind.SourceFile) return undefined;
    const symbols = this.symbolsIn(path);
    const name = nameOf(node);
    if (name) {
      // The facts may place a quoted name inside its quotes.
      const start = name.getStart();
      return symbols.get(start) ?? (name.kind === SyntaxKind.Identifier ? undefined : symbols.get(start + 1));
    }
    return node.parent.kind === SyntaxKind.SourceFile ? defaultExportIn(node, symbols) : symbols.get(node.getStart());
  }

  private symbolsIn(path: string): ReadonlyMap<number, Declaration> {
    let symbols = this.symbolsByOffset.get(path);
    if (!symbols) {
      this.symbolsByOffset.set(path, (symbols = new Map()));
      for (const declaration of this.source.outlineOf(path)?.declarations ?? []) {
        if (!isSymbol(declaration)) continue;
        for (const offset of [declaration.offset, ...(declaration.otherOffsets ?? [])]) {
          if (!symbols.has(offset)) symbols.set(offset, declaration);
        }
      }
    }
    return symbols;
  }
}

/** In JavaScript an assignment declares too: `this.size = 0`, `exports['a'] = …`. */
function nameOf(node: Named): Named | undefined {
  const holder = node.kind === SyntaxKind.BinaryExpression ? node.left! : node;
  return holder.kind === SyntaxKind.ElementAccessExpression ? holder.argumentExpression : holder.name;
}

function defaultExportIn(statement: Node, symbols: ReadonlyMap<number, Declaration>): Declaration | undefined {
  return [...symbols.values()].find(
    ({ parent, offset }) => parent < 0 && offset >= statement.pos && offset < statement.end,
  );
}
