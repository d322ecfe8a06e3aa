// Controllers and their concerns, and what runs around an action.
import { Flag, isSymbol } from '../../../model/facts.js';
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import { sharedFolders } from '../../../model/paths.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { handlerStep } from '../../routes/handlers.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { flattened, textOf } from '../../values/value.js';
import type { Place } from '../../values/value.js';
import { BLOCK } from './walk.js';

const CALLBACK = /^(?:(prepend|skip|append)_)?(before|around|after)_(?:action|filter)$/;

/** Macros that add a `before_action`, each with the name by which it is skipped. */
const ADDS_CALLBACK: Readonly<Record<string, string>> = {
  protect_from_forgery: 'verify_authenticity_token',
  http_basic_authenticate_with: 'http_basic_authenticate_with',
  rate_limit: 'rate_limit',
};

interface Callback {
  /** Its role says when it runs. The label of one that has no code of its own is the name of a method. */
  step: RouteStep;
  change?: string;
  only?: string[];
  except?: string[];
}

/** One opening of a class or module. */
export interface Controller {
  id: string;
  superclass?: string;
  /** In source order: callbacks, and the ids of the modules that it includes. */
  body: (Callback | string)[];
  /** A question about one of these needs the routes. */
  methods: string[];
}

export function controllersIn(file: ResolvedFile): Controller[] {
  const { declarations, terms } = file.facts;
  const isMacro = ({ name }: { name: string }): boolean => CALLBACK.test(name) || Object.hasOwn(ADDS_CALLBACK, name);
  const isInControllers = file.path.includes('controllers/');
  const hasCallbacks = file.calls.some(isMacro);
  const idOf = (term: TermId): string[] => {
    const referent = file.referentOf(term);
    return referent?.is === 'declaration' ? [referent.file.symbolAt(referent.id)] : [];
  };
  return declarations.flatMap((type, index): Controller[] => {
    const isWanted = isInControllers || hasCallbacks || type.name.endsWith('Controller');
    if (!isWanted || !type.bases || !isSymbol(type)) return [];
    const isOwn = (call: { name: string; from: number }): boolean =>
      call.from === index && (call.name === 'include' || isMacro(call));
    const body = readCalls<Callback | string>(file, isOwn, (site) =>
      site.name === 'include'
        ? (terms[site.statement.term] as TermOf<'call'>)[2].toReversed().flatMap(idOf)
        : callbacksOf(site),
    );
    const [superclass] = type.bases
      .map((base) => terms[base])
      .flatMap((term) => (term?.[0] === 'instance' ? idOf(term[1]) : []));
    const methods = declarations.flatMap(({ parent, kind, name }) =>
      parent === index && kind === 'method' ? [name] : [],
    );
    return [{ id: file.symbolAt(index), superclass, body, methods }];
  });
}

function callbacksOf({ name, call, conditional: isInBranch }: CallSite): Callback[] {
  const { keywords, args, file, line } = call;
  const [, change, when = 'before'] = CALLBACK.exec(name) ?? [];
  const role = `${when}_action`;
  const conditional = isInBranch || keywords.has('if') || keywords.has('unless') || undefined;
  const at = { file, line, conditional };
  const [only, except] = ['only', 'except'].map((key) =>
    keywords.has(key) ? flattened([keywords.get(key)]).map(textOf) : undefined,
  );
  const steps = Object.hasOwn(ADDS_CALLBACK, name)
    ? [{ ...at, role, label: ADDS_CALLBACK[name]! }]
    : flattened([...args, keywords.get(BLOCK)]).map((value) =>
        value.is === 'constant' ? { ...at, role, label: value.text } : handlerStep(role, value, at),
      );
  return steps.map((step) => ({ step, change, only, except }));
}

/** A class with all its ancestors. */
interface Line {
  /** Their ids, in the order in which methods are searched. */
  ancestors: string[];
  callbacks: Callback[];
}

export class Controllers {
  private readonly byId: ReadonlyMap<string, Controller>;
  private readonly byPath: ReadonlyMap<string, Controller[]>;
  private readonly lines = new Map<string, Line>();
  private readonly methods = new Map<string, ReadonlyMap<string, string>>();

  constructor(
    all: readonly Controller[],
    private readonly graph: Graph,
  ) {
    this.byId = new Map(all.map((controller) => [controller.id, controller]));
    // Letter case is left out, so that an application's acronyms need not be known.
    this.byPath = groupBy(all, ({ id }) => graph.symbol(id)?.qualifiedName.toLowerCase().replaceAll('_', '') ?? '');
  }

  /** What runs for `admin/plots#show`. The controller of an engine is mostly in its namespace. */
  stepsOf(target: string, namespace: string, at: Place): RouteStep[] {
    const [path = '', action = ''] = target.split('#');
    const name = `${path.replaceAll('/', '.').replaceAll('_', '')}controller`;
    const namesakes = this.byPath.get(`${namespace.toLowerCase()}.${name}`) ?? this.byPath.get(name) ?? [];
    const [controller] = namesakes.toSorted((a, b) => sharedFolders(b.id, at.file) - sharedFolders(a.id, at.file));
    const { ancestors, callbacks } = controller ? this.lineOf(controller.id) : { ancestors: [], callbacks: [] };
    const methodNamed = (method: string): string | undefined =>
      ancestors.map((id) => this.methodsOf(id).get(method)).find(Boolean);
    const steps = chainFor(action, callbacks).map((step) =>
      step.inline || step.symbol ? step : { ...step, symbol: methodNamed(step.label) },
    );
    const handler = { role: 'handler', label: target, file: at.file, line: at.line, symbol: methodNamed(action) };
    const isAfter = ({ role }: RouteStep): boolean => role === 'after_action';
    return [...steps.filter((step) => !isAfter(step)), handler, ...steps.filter(isAfter).reverse()];
  }

  private lineOf(id: string): Line {
    let line = this.lines.get(id);
    if (line) return line;
    // A class that leads back to itself finds this.
    this.lines.set(id, { ancestors: [], callbacks: [] });
    const { superclass, body = [] } = this.byId.get(id) ?? {};
    const inherited = superclass === undefined ? undefined : this.lineOf(superclass);
    line = { ancestors: [id, ...(inherited?.ancestors ?? [])], callbacks: [...(inherited?.callbacks ?? [])] };
    for (const entry of body) {
      if (typeof entry !== 'string') line.callbacks.push(entry);
      else if (!line.ancestors.includes(entry)) {
        const module = this.lineOf(entry);
        line.ancestors.splice(1, 0, ...module.ancestors);
        line.callbacks.push(...module.callbacks);
      }
    }
    this.lines.set(id, line);
    return line;
  }

  private methodsOf(id: string): ReadonlyMap<string, string> {
    if (!this.methods.has(id)) {
      const file = this.graph.symbol(id)?.file;
      const members = file === undefined ? [] : this.graph.symbolsIn(file, []).filter(({ parent }) => parent === id);
      const own = members.filter(({ kind, flags }) => kind === 'method' && !(flags & Flag.Static));
      this.methods.set(id, new Map(own.map((method) => [method.name, method.id])));
    }
    return this.methods.get(id)!;
  }
}

/** Naming a method again replaces its earlier entry, for every action. */
function chainFor(action: string, callbacks: readonly Callback[]): RouteStep[] {
  let chain: RouteStep[] = [];
  for (const { step, change, only, except } of callbacks) {
    const applies = (only?.includes(action) ?? true) && !except?.includes(action);
    const isSame = (other: RouteStep): boolean =>
      !step.inline && other.role === step.role && other.label === step.label;
    if (change === 'skip' && !applies) continue;
    if (change === 'skip' && step.conditional)
      chain = chain.map((other) => (isSame(other) ? { ...other, conditional: true } : other));
    else chain = chain.filter((other) => !isSame(other));
    if (change !== 'skip' && applies) chain.splice(change === 'prepend' ? 0 : chain.length, 0, step);
  }
  return chain;
}
