/** What, in any language, makes a declaration matter although no code names it. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, isTypeKind, spansLine } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { whyCalledUnnamed } from '../completeness/unnamed-calls.js';
import { conventionsOf } from '../conventions.js';
import { isConstructor } from '../trace/dispatch.js';
import {
  ancestorsOf,
  descendantsOf,
  isInheritance,
  lineageOf,
  membersOf,
  ownerOf,
  ownMembersOf,
  withAncestors,
} from '../hierarchy.js';
import { keyOf } from '../naming/symbol-names.js';

/** Fields and the members of enums are left out: they are part of what is stored and sent. */
const KINDS: ReadonlySet<string> = new Set(['function', 'method', 'getter', 'constant', 'variable', 'macro']);
const BOUND =
  Flag.Local | Flag.Abstract | Flag.Prototype | Flag.Forwards | Flag.Override | Flag.Explicit | Flag.Partial;

/** Whether deleting it would change nothing but for the code that names it. */
export function canStandAlone(graph: Graph, symbol: CodeSymbol): boolean {
  const { kind, flags } = symbol;
  if ((!KINDS.has(kind) && !isTypeKind(kind)) || isConstructor(symbol)) return false;
  if (flags & (isTypeKind(kind) ? BOUND & ~Flag.Abstract : BOUND)) return false;
  if (isForOtherBuild(graph, symbol) || whyCalledUnnamed(graph, symbol) || hasPartner(graph, symbol)) return false;
  if ((kind === 'constant' || kind === 'variable') && runsCode(graph, symbol)) return false;
  // Registries and scanners find a class by its supertypes.
  if (kind === 'class' && writtenBases(graph, symbol) > 0) return false;
  const owner = ownerOf(graph, symbol);
  if (!owner || owner.kind === 'namespace' || owner.kind === 'module') return true;
  if (!isTypeKind(owner.kind) || owner.kind === 'type' || owner.flags & Flag.Local) return false;
  if (ancestorsOf(graph, [symbol]).length + descendantsOf(graph, [symbol]).length > 0) return false;
  return symbol.visibility === 'private' || !mayBeDrivenFromOutside(graph, owner, symbol);
}

/** Its uses are linked to what takes its place in this build, which may be an import. */
function isForOtherBuild(graph: Graph, { name, file, flags }: CodeSymbol): boolean {
  const isImported = graph.outlineOf(file)?.aliases.some((alias) => alias.name === name && alias.reach !== 'outside');
  return isImported === true || (flags & (Flag.Inactive | Flag.Alternative)) !== 0;
}

/** A getter has its setter, and a value may share its name with a type. Overloads stand alone. */
function hasPartner(graph: Graph, symbol: CodeSymbol): boolean {
  const isOverload = (other: CodeSymbol) => isCallableKind(other.kind) && other.kind === symbol.kind;
  return graph
    .symbolsNamed(symbol.name)
    .some(
      (other) =>
        other.id !== symbol.id &&
        other.file === symbol.file &&
        other.qualifiedName === symbol.qualifiedName &&
        !isOverload(other),
    );
}

/** `const server = app.listen()` is there for its effect. */
function runsCode(graph: Graph, { file, startLine, endLine }: CodeSymbol): boolean {
  const text = graph
    .lines(file)
    .slice(startLine - 1, endLine)
    .join('\n');
  return /[\w$>\])!]\s*\(|\bnew\b|\bawait\b|[\w)]`/.test(
    text.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, '""'),
  );
}

function writtenBases(graph: Graph, type: CodeSymbol): number {
  return graph.outlineOf(type.file)?.declarations.find(({ key }) => key === keyOf(type))?.bases?.length ?? 0;
}

/** A library may call any member of a type that builds on its own, or of one whose methods the repository never calls. */
function mayBeDrivenFromOutside(graph: Graph, owner: CodeSymbol, member: CodeSymbol): boolean {
  const types = lineageOf(graph, owner);
  const hasOutsideBase = (type: CodeSymbol) => {
    const own = graph.hierarchyFrom(type).filter((edge) => isInheritance(edge) && edge.package === undefined);
    const embedded = ownMembersOf(graph, type).filter(({ flags }) => flags & Flag.Embedded);
    return writtenBases(graph, type) + embedded.length > own.filter(({ line }) => spansLine(type, line)).length;
  };
  const { duckTyping } = conventionsOf(graph, owner.file);
  if (types.some(hasOutsideBase) || (duckTyping && owner.decorators)) return true;
  if (member.flags & Flag.Static || member.visibility === 'internal') return false;
  const members = ownMembersOf(graph, owner);
  const ids = new Set(members.map(({ id }) => id));
  const isCalled = (method: CodeSymbol) =>
    withAncestors(graph, [method]).some((named) =>
      graph.edgesTo(named).some(({ from, kind, file }) => kind === 'call' && !ids.has(from) && !graph.file(file)?.test),
    );
  return !members.some(
    (one) => one.kind === 'method' && !(one.flags & Flag.Static) && !isConstructor(one) && isCalled(one),
  );
}

/** Where types go by shape, a call that names a member of another type may be given this one. */
export function mayBeCalledByShape(graph: Graph, member: CodeSymbol): boolean {
  const owner = ownerOf(graph, member);
  if (!owner || member.visibility === 'private' || !conventionsOf(graph, member.file).duckTyping) return false;
  const names = new Set(membersOf(graph, owner).map(({ symbol }) => symbol.name));
  return graph.symbolsNamed(member.name).some((other) => {
    const type = other.id === member.id || graph.quickUseCount(other) === 0 ? undefined : ownerOf(graph, other);
    if (!type || type.kind !== 'class') return type !== undefined;
    return ownMembersOf(graph, type).every((one) => one.kind !== 'method' || one.visibility || names.has(one.name));
  });
}
