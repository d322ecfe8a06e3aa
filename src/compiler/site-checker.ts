import { type BindingElement, SyntaxKind } from 'typescript/ast';
import { type Checker, type Symbol as CheckerSymbol, SymbolFlags } from 'typescript/async';
import { type DeclarationKind, Flag, hasFlag } from '../model/facts.js';
import type { Site } from '../model/links.js';
import { memoize } from '../model/memoize.js';
import { sharedFolders } from '../model/paths.js';
import { type EdgeKind, isTypeKind, symbolId } from '../model/symbols.js';
import type { Answer } from './answers.js';
import { Declarations, type Place } from './declarations.js';
import { ImportGraph } from './import-graph.js';
import { originOf } from './outside.js';
import type { CheckedProgram } from './program.js';
import type { SettleSource } from './source.js';

/** What a symbol of the checker comes to. */
interface Meaning {
  symbol: CheckerSymbol;
  places: Place[];
}

/** Declarations that may only hold a function that is declared elsewhere: `{ save }`, `const { save } = store`. */
const BINDING_KINDS = new Set([
  SyntaxKind.ShorthandPropertyAssignment,
  SyntaxKind.PropertyAssignment,
  SyntaxKind.BindingElement,
  SyntaxKind.VariableDeclaration,
  SyntaxKind.BinaryExpression,
  SyntaxKind.ExportAssignment,
]);
const CALLABLE = SymbolFlags.Function | SymbolFlags.Class | SymbolFlags.Method;

/** Asks one unchanging program what the names at some sites mean. Requests made in the same turn travel together. */
export class SiteChecker {
  private readonly checker: Checker;
  private readonly declarations: Declarations;

  constructor(
    private readonly source: SettleSource,
    private readonly program: CheckedProgram,
  ) {
    this.checker = program.checker;
    this.declarations = new Declarations(source, program);
  }

  /** One answer for each site, in order. */
  async check(path: string, sites: readonly Site[]): Promise<Answer[]> {
    const { name, text } = this.program.file(path);
    // A place that the checker does not see, as in a component's markup, would get its neighbour's symbol.
    const visible = sites.filter((site) => isWrittenAt(text, site));
    const offsets = visible.map(({ offset }) => offset);
    const found = offsets.length === 0 ? [] : await this.checker.getSymbolAtPosition(name, offsets);
    const symbols = new Map(offsets.map((offset, index) => [offset, found[index]]));
    return Promise.all(sites.map((site) => this.answer(path, site, symbols.get(site.offset))));
  }

  private async answer(path: string, site: Site, found: CheckerSymbol | undefined): Promise<Answer> {
    const { offset } = site;
    const meaning = found && (await this.meaningAt(path, offset, found));
    if (!meaning) return { offset, verdict: 'unknown', targets: [] };
    if (meaning.places.length === 0) return answerOutside(site, meaning.symbol);
    const places = meaning.places.filter((place) => !this.isOfOtherProject(place, path, site));
    if (places.length === 0) return { offset, verdict: 'unknown', targets: [] };
    const targets = targetsAmong(places, site.kind);
    const isCall = site.kind === 'call';
    const isHolder = meaning.places.every(onlyHolds);
    if (isHolder && (isCall || (site.kind === 'reference' && targets.length === 0))) {
      const held = await this.functionHeldBy(meaning);
      if (held.length > 0) return { offset, verdict: 'inferred', targets: held };
    }
    if (targets.length > 0) return { offset, verdict: 'exact', targets };
    return { offset, verdict: isCall ? 'local' : 'none', targets };
  }

  /**
   * All projects share one program, so their globals merge, and the first of two namesakes wins. What the file can have
   * only through a global gives way to the resolver's target, if that lies nearer.
   */
  private isOfOtherProject(place: Place, path: string, { targets: [target], package: dependency }: Site): boolean {
    if (target === undefined || dependency !== undefined) return false;
    const isFarther = sharedFolders(place.path, path) < sharedFolders(target.split('#', 1)[0]!, path);
    return isFarther && !this.importedBy(path).has(place.path);
  }

  private readonly importedBy = memoize((path: string) => ImportGraph.of(this.source).closureOf([path]));

  /** In `const { size } = box` and `{ size }`, the checker gives what the name declares, and not what it reads. */
  private async meaningAt(path: string, offset: number, found: CheckerSymbol): Promise<Meaning | undefined> {
    const meaning = await this.meaningOf(found);
    const own = meaning.places.find((place) => place.path === path && place.offset === offset)?.node;
    let read: CheckerSymbol | undefined;
    if (own?.kind === SyntaxKind.BindingElement) {
      read = await this.propertyTakenBy(own as BindingElement);
    } else if (own?.kind === SyntaxKind.ShorthandPropertyAssignment) {
      read = await this.checker.getShorthandAssignmentValueSymbol(own);
    } else if (own?.kind !== SyntaxKind.PropertyAssignment) {
      return meaning;
    }
    return read && this.meaningOf(read);
  }

  private readonly meaningOf = memoize(async (found: CheckerSymbol): Promise<Meaning> => {
    const symbol = found.flags & SymbolFlags.Alias ? await this.checker.getAliasedSymbol(found) : found;
    const places = await this.declarations.placesOf(symbol.declarations);
    return { symbol, places };
  });

  private async propertyTakenBy(element: BindingElement): Promise<CheckerSymbol | undefined> {
    const key = element.propertyName ?? element.name;
    if (element.parent.kind !== SyntaxKind.ObjectBindingPattern || !key || !('text' in key)) return undefined;
    const whole = await this.checker.getApparentType(await this.checker.getTypeAtLocation(element.parent));
    return this.checker.getPropertyOfType(whole, key.text);
  }

  /** The member that a binding was taken from, or else the declared function whose type it has. */
  private readonly functionHeldBy = memoize(async ({ symbol, places: [place] }: Meaning): Promise<string[]> => {
    if (place?.node.kind === SyntaxKind.BindingElement) {
      const property = await this.propertyTakenBy(place.node as BindingElement);
      const places = property ? (await this.meaningOf(property)).places : [];
      if (!places.every(onlyHolds)) return targetsAmong(places, 'call');
    }
    const held = await (await this.checker.getTypeOfSymbol(symbol)).getSymbol();
    return held && held.flags & CALLABLE ? targetsAmong((await this.meaningOf(held)).places, 'call') : [];
  });
}

/** One symbol of the checker can be several here: a getter and its setter, a value and a type of one name. */
function targetsAmong(places: readonly Place[], use: EdgeKind): string[] {
  const symbols = places.flatMap(({ path, symbol }) =>
    symbol ? { id: symbolId(path, symbol.key), kind: symbol.kind } : [],
  );
  const suited = symbols.filter(({ kind }) => suits(kind, use));
  return [...new Set((suited.length > 0 ? suited : symbols).map(({ id }) => id))].sort();
}

function suits(kind: DeclarationKind, use: EdgeKind): boolean {
  if (use === 'type' || use === 'extends' || use === 'implements') return isTypeKind(kind);
  if (use === 'import' || use === 'reexport') return true;
  if (kind === 'interface' || kind === 'type' || kind === 'namespace') return false;
  return kind !== (use === 'write' ? 'getter' : 'setter');
}

function isWrittenAt(text: string, { name, offset }: Site): boolean {
  return text.startsWith(name, offset) || (/["'`#]/.test(text.charAt(offset)) && text.startsWith(name, offset + 1));
}

function onlyHolds({ node, symbol }: Place): boolean {
  return BINDING_KINDS.has(node.kind) && (symbol === undefined || hasFlag(symbol, Flag.Forwards));
}

function answerOutside({ offset, name }: Site, symbol: CheckerSymbol): Answer {
  const origins = symbol.declarations.map((handle) => originOf(handle.path));
  if (origins.includes('standard')) return { offset, verdict: 'none', targets: [] };
  const [first] = origins.flatMap((origin) => (typeof origin === 'object' ? origin.package : [])).sort();
  if (first === undefined) return { offset, verdict: 'unknown', targets: [] };
  return { offset, verdict: 'exact', targets: [`${first}#${name}`], package: first };
}
