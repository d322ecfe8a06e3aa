import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Framework, RouteStep } from '../../framework.js';
import type { KnownRouter, Registered } from '../../routes/by-calls/kind.js';
import { Program } from '../../routes/by-calls/program.js';
import { routesOf } from '../../routes/endpoints.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { markedIf } from '../../routes/views.js';
import { flaskObserver, HOOKS_AFTER, HOOKS_BEFORE } from './observer.js';
import type { Entry } from './observer.js';
import { inMatchingOrder, partsOfRule } from './rules.js';

type Rule = Extract<Entry, { is: 'rule' }>;

/** An application, or a blueprint where it is registered. */
interface Mount {
  prefix: string;
  conditional?: boolean;
  above: string[];
  /** Of the blueprints from the outermost to this one. */
  hooks: RouteStep[];
}

export const flask: Framework<Registered<Entry>> = {
  observer: flaskObserver,
  assemble(findings, { graph }) {
    const program = new Program(findings, graph);
    const apps = program.apps('flask', (root) => ({
      routes: routesOf(inMatchingOrder(new Application(program, root).endpoints()), { redirects: 'to slash' }),
    }));
    return { apps };
  },
};

class Application {
  private readonly hooks = new Map<string, RouteStep>();
  private readonly rules: { rule: Rule; mount: Mount }[] = [];

  constructor(
    private readonly program: Program<Entry>,
    { id, type }: KnownRouter,
  ) {
    const isBlueprint = !/(Flask|Quart)$/.test(type);
    const prefix = isBlueprint ? UNKNOWN_TEXT + (this.ownPrefix(id) ?? '').replace(UNKNOWN_TEXT, '') : '';
    this.register(id, { prefix, above: [], hooks: [] }, isBlueprint);
  }

  endpoints(): Endpoint[] {
    return this.rules.map(({ rule, mount }) => {
      const path = joinRules(mount.prefix, rule.rule);
      const hooks = [...this.hooks.values(), ...mount.hooks];
      const inPhase = (phase: string): RouteStep[] => hooks.filter(({ role }) => role === phase);
      const before = HOOKS_BEFORE.flatMap(inPhase);
      const after = HOOKS_AFTER.flatMap((phase) => inPhase(phase).toReversed());
      const named = rule.hasView
        ? undefined
        : this.rules.find((each) => each.rule.hasView && each.rule.name === rule.name.split('.').at(-1));
      const methods = rule.methods.map(([method, steps]): Endpoint['methods'][number] => [
        method,
        [...before, ...markedIf(mount.conditional, named?.rule.methods[0]?.[1] ?? steps), ...after],
      ]);
      return { path, parts: partsOfRule(path, rule.isLenient), file: rule.at.file, line: rule.at.line, methods };
    });
  }

  private register(router: string, outer: Mount, isBlueprint: boolean): void {
    const entries = this.program.entriesOf(router, outer.above);
    const own = entries.flatMap((entry) => (entry.is === 'hook' && isBlueprint && !entry.isGlobal ? [entry.step] : []));
    const mount = { ...outer, above: [...outer.above, router], hooks: [...outer.hooks, ...own] };
    // A blueprint registers those inside it last.
    const rank = (entry: Entry): number => Number(isBlueprint && entry.is === 'blueprint');
    for (const entry of entries.toSorted((a, b) => rank(a) - rank(b))) {
      if (entry.is === 'rule') {
        this.rules.push({ rule: entry, mount });
      } else if (entry.is === 'hook' && (entry.isGlobal || !isBlueprint)) {
        // A blueprint that is registered twice adds its hooks once.
        this.hooks.set(JSON.stringify(entry.step), markedIf(mount.conditional, [entry.step])[0]!);
      } else if (entry.is === 'blueprint') {
        const prefix = joinRules(mount.prefix, entry.prefix ?? this.ownPrefix(entry.router) ?? '');
        this.register(entry.router, { ...mount, prefix, conditional: mount.conditional ?? entry.at.conditional }, true);
      }
    }
  }

  private ownPrefix(router: string): string | undefined {
    const options = this.program.entriesOf(router).filter((entry) => entry.is === 'options');
    return options.findLast(({ prefix }) => prefix !== undefined)?.prefix;
  }
}

function joinRules(prefix: string, rule: string): string {
  return prefix === '' || rule === '' ? prefix + rule : `${prefix.replace(/\/+$/, '')}/${rule.replace(/^\/+/, '')}`;
}
