// Runs the blocks of `routes.draw`, whose calls have no receiver, on the interpreter.
import { folderOf } from '../../../model/paths.js';
import { NONE } from '../../../model/terms.js';
import type { TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { mayFollow, scopeOfCall } from '../../values/calls.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCall, readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { Statements } from '../../values/statements.js';
import { entriesIn, isCode, itemsOf, pairsOf, text, textOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { READERS, ROOT } from './dsl.js';
import type { DrawnRoute, Options, Position } from './dsl.js';

/** The keyword under which Ruby's calls have their block. */
export const BLOCK = '&';

/** Their blocks run at a request, or never. */
const DRAWS_NOTHING = /^(?:redirect|direct|resolve|lambda|proc)$/;

export interface RouteSet {
  /** The class of the engine that they belong to, with dots. */
  engine?: string;
  routes: DrawnRoute[];
}

export function routeSetsIn(file: ResolvedFile): RouteSet[] {
  const isDrawing = ({ name }: { name: string }): boolean => name === 'draw' || name === 'append' || name === 'prepend';
  if (!file.calls.some(({ name }) => name === 'routes')) return [];
  return readCalls(file, isDrawing, (site) => {
    const callee = (file.facts.terms[site.statement.term] as TermOf<'call'>)[1];
    const [, owner] = /^(?:(.*)\.)?routes\(\)\.\w+$/.exec(file.expression(callee).label()) ?? [];
    if (owner === undefined) return [];
    const walk = new Walk(folderOf(file.path));
    walk.run(site.call.keywords.get(BLOCK), [], site, ROOT, site.conditional);
    return [{ engine: owner.endsWith('Engine') ? owner : undefined, routes: walk.routes }];
  });
}

class Walk {
  readonly routes: DrawnRoute[] = [];
  private readonly concerns = new Map<string, Value | undefined>();

  constructor(private readonly folder: string) {}

  run(
    code: Value | undefined,
    args: Value[],
    { call, scope }: CallSite,
    position: Position,
    conditional: boolean,
  ): void {
    if (!isCode(code) || !mayFollow(code, scope)) return;
    const keywords = code === call.callee ? call.keywords : new Map();
    this.runBody(scopeOfCall(code, { ...call, args, keywords }, scope), position, conditional);
  }

  private runBody(scope: Scope, position: Position, conditional: boolean): void {
    for (const statement of Statements.of(scope.file).callsByBody.get(scope.frame?.body ?? NONE) ?? []) {
      const sites = DRAWS_NOTHING.test(statement.name) ? [] : readCall(statement, scope, (site) => [site]);
      for (const site of sites) this.read(site, position, conditional || site.conditional);
    }
  }

  private read(site: CallSite, position: Position, conditional: boolean): void {
    const { call, name, owner, scope, statement } = site;
    const { terms } = scope.file.facts;
    const callee = terms[(terms[statement.term] as TermOf<'call'>)[1]];
    const block = call.keywords.get(BLOCK);
    const run = (code: Value | undefined, args: Value[], inside = position): void =>
      this.run(code, args, site, inside, conditional);
    if (callee?.[0] !== 'member' || callee[3] !== 'value') {
      if (name === 'call') run(owner, call.args);
      else if (name.startsWith('each')) for (const args of turnsOver(owner)) run(block, args);
    } else if (name === 'draw') {
      this.draw(textOf(call.args[0] ?? UNKNOWN), scope, position, conditional);
    } else if (name === 'concern') {
      this.concerns.set(textOf(call.args[0] ?? UNKNOWN), block);
    } else if (Object.hasOwn(READERS, name)) {
      const hashes = call.args.filter(({ is }) => is === 'dictionary');
      const options = new Map([...hashes.flatMap((hash) => [...entriesIn(hash)]), ...call.keywords]);
      options.delete(BLOCK);
      const args = call.args.filter((value) => !hashes.includes(value));
      if (args.length === 0 && /^(?:namespace|controller)$/.test(name)) return;
      READERS[name]!(
        {
          name,
          args,
          options,
          at: { file: scope.file.path, line: statement.line, conditional: conditional || undefined },
          add: (route) => void this.routes.push(route),
          runBlock: (inside) => run(block, [], inside),
          runConcern: (concern, inside, given) => run(this.concerns.get(concern), [hashOf(given)], inside),
        },
        position,
      );
    } else if (isCode(call.callee)) {
      run(call.callee, call.args);
    } else {
      // A library's block, such as Devise's `authenticated`, may hold a constraint.
      run(block, [], { ...position, mayDecline: position.mayDecline || /auth/.test(name) });
    }
  }

  private draw(name: string, from: Scope, position: Position, conditional: boolean): void {
    const file = from.file.other(`${this.folder}/routes/${name}.rb`);
    if (!file || from.callers.includes(file.path)) return;
    this.runBody({ ...scopeIn(file, undefined, from), callers: [...from.callers, file.path] }, position, conditional);
  }
}

/** The arguments of a loop's block in each turn. What is not written out has one turn, with unknown ones. */
function turnsOver(table: Value | undefined): Value[][] {
  if (table?.is === 'dictionary') return pairsOf(table).map(itemsOf);
  if (table?.is !== 'list') return [[UNKNOWN, UNKNOWN]];
  return table.items.map((item) => (item.is === 'list' ? item.items : [item]));
}

function hashOf(options: Options = new Map()): Value {
  return { is: 'dictionary', pairs: Array.from(options, ([name, value]) => [text(name), () => value]) };
}
