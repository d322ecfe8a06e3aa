// The calls of a routes file. Each block is run with the place that the calls around it have made.
import { pluralize, singularize } from 'inflected';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { handlerStep } from '../../routes/handlers.js';
import { entriesIn, expressionOf, flattened, givenText, labelOf, text, textOf, truthOf } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { below, constraintOf } from './paths.js';
import type { Format } from './paths.js';

export type Options = ReadonlyMap<string, Value>;

export interface DrawnRoute extends Place {
  methods: string[];
  path: string;
  constraints: Record<string, string>;
  format: Format;
  mayDecline?: boolean;
  /** As in `admin/plots#show`; or else a redirect or a Rack application. */
  to: string | RouteStep;
  /** The name of the application that gets all below the path. */
  mounts?: string;
  /** An application that is only an API leaves it out. */
  isForm?: boolean;
}

interface Resource {
  collection: string;
  member: string;
  /** What stands before the routes inside it. */
  nested: string;
  parameter: string;
  isSingle: boolean;
  isShallow: boolean;
}

/** What the calls around a route give it. */
export interface Position {
  path: string;
  /** The path without the resources around it. */
  shallowPath: string;
  module: string;
  options: Options;
  constraints: Record<string, string>;
  pathNames: Options;
  mayDecline?: boolean;
  resource?: Resource;
  level?: 'resource' | 'nested' | 'action';
}

/** One call, with what the walk can do for it. */
export interface Drawing {
  name: string;
  args: Value[];
  options: Options;
  at: Place;
  add(route: DrawnRoute): void;
  runBlock(position: Position): void;
  runConcern(name: string, position: Position, options?: Options): void;
}

type Reader = (drawing: Drawing, position: Position) => void;

export const ROOT: Position = {
  path: '',
  shallowPath: '',
  module: '',
  options: new Map(),
  constraints: {},
  pathNames: new Map(),
};

/** The options that a scope hands down. */
const INHERITED = new Set(['controller', 'action', 'to', 'via', 'format', 'shallow', 'only', 'except']);
const OF_RESOURCE = new Set(['controller', 'path', 'only', 'except']);
const REQUEST_PROPERTIES = /^(?:subdomain|domain|host|port|protocol|ip|remote_ip|user_agent)$/;

/** In the order in which they are tried. */
const ACTIONS: readonly [action: string, on: 'collection' | 'new' | 'member', methods: string[]][] = [
  ['index', 'collection', ['GET']],
  ['create', 'collection', ['POST']],
  ['new', 'new', ['GET']],
  ['edit', 'member', ['GET']],
  ['show', 'member', ['GET']],
  ['update', 'member', ['PATCH', 'PUT']],
  ['destroy', 'member', ['DELETE']],
];

export const READERS: Readonly<Record<string, Reader>> = {
  ...Object.fromEntries(['get', 'post', 'put', 'patch', 'delete', 'options', 'match'].map((name) => [name, match])),
  resources,
  resource: resources,
  member: (it, position) => it.runBlock(on('member', position)),
  collection: (it, position) => it.runBlock(on('collection', position)),
  new: (it, position) => it.runBlock(on('new', position)),
  nested: (it, position) => it.runBlock(nested(position)),
  shallow: (it, position) => it.runBlock(scoped(position, new Map([['shallow', text('true')]]))),
  controller: (it, position) => it.runBlock(scoped(position, new Map([['controller', it.args[0]!]]))),
  with_options: (it, position) => it.runBlock(scoped(position, it.options)),
  constraints: (it, position) => it.runBlock(constrained(position, it.args[0] ?? it.options)),
  concerns: (it, position) => namesIn(it.args).forEach((name) => it.runConcern(name, position, it.options)),

  scope(it, position) {
    const path = it.args.length > 0 ? [['path', text(namesIn(it.args).join('/'))] as const] : [];
    it.runBlock(scoped(position, new Map([...it.options, ...path])));
  },

  namespace(it, position) {
    const name = it.args[0]!;
    it.runBlock(scoped(nested(position), new Map([['module', name], ['path', name], ...it.options])));
  },

  root(it, position) {
    const { level, resource } = position;
    const place = level === 'resource' && !resource!.isSingle ? on('collection', position) : position;
    const to = it.args.map((value) => ['to', value] as const);
    match({ ...it, name: 'get', args: [text('/')], options: new Map([...to, ...it.options]) }, place);
  },

  mount(it, position) {
    const [first] = it.args;
    const [app, path] = first?.is === 'list' ? first.items : [first, it.options.get('at')];
    if (!app || !path) return;
    const { constraints, mayDecline, path: prefix } = constrained(nested(position), it.options.get('constraints'));
    const to = handlerStep('handler', app, it.at);
    const route = { methods: [ANY_METHOD], path: below(prefix, textOf(path)), constraints, mayDecline, to };
    it.add({ ...it.at, ...route, format: 'none', mounts: labelOf(app) });
  },
};

function namesIn(values: readonly (Value | undefined)[]): string[] {
  return flattened(values).map(textOf);
}

function scoped(outer: Position, options: Options): Position {
  const [path, module] = ['path', 'module'].map((name) => givenText(options.get(name)));
  const shallowPath = givenText(options.get('shallow_path')) ?? (outer.level === 'nested' ? undefined : path);
  const expressions = new Map(
    [...options].filter(([name, value]) => name !== 'format' && expressionOf(value) !== undefined),
  );
  return {
    ...constrained(constrained(outer, expressions), options.get('constraints')),
    path: below(outer.path, path ?? ''),
    shallowPath: below(outer.shallowPath, shallowPath ?? ''),
    module: [outer.module, module].filter(Boolean).join('/'),
    options: new Map([...outer.options, ...[...options].filter(([name]) => INHERITED.has(name))]),
    pathNames: new Map([...outer.pathNames, ...entriesIn(options.get('path_names'))]),
  };
}

/** A constraint on anything but the path is decided by the request. */
function constrained(outer: Position, given: Value | Options | undefined): Position {
  if (!given) return outer;
  if ('is' in given && given.is !== 'dictionary') return { ...outer, mayDecline: true };
  const position = { ...outer, constraints: { ...outer.constraints } };
  for (const [name, value] of 'is' in given ? entriesIn(given) : given) {
    const source = REQUEST_PROPERTIES.test(name) ? undefined : constraintOf(value);
    if (source === undefined) position.mayDecline = true;
    else position.constraints[name] = source;
  }
  return position;
}

function on(part: string, position: Position): Position {
  const { resource, path, shallowPath } = position;
  if (!resource) return position;
  const isShallow = part === 'member' && isShallowIn(position);
  const own =
    part === 'member' ? resource.member : below(resource.collection, part === 'new' ? pathName(part, position) : '');
  return { ...position, level: 'action', path: below(isShallow ? shallowPath : path, own) };
}

/** Directly inside a resource, a call applies to one of its records. */
function nested(position: Position): Position {
  const { resource, level, path, shallowPath, constraints } = position;
  if (!resource || level !== 'resource') return position;
  const constraint = constraints[resource.parameter];
  const name = /:(\w+)$/.exec(resource.nested)?.[1];
  return {
    ...position,
    level: 'nested',
    path: below(isShallowIn(position) && resource.isShallow ? shallowPath : path, resource.nested),
    constraints: constraint && name ? { ...constraints, [name]: constraint } : constraints,
  };
}

function isShallowIn({ resource, options }: Position): boolean {
  return !resource?.isSingle && givenText(options.get('shallow')) === 'true';
}

function pathName(action: string, { pathNames }: Position): string {
  return givenText(pathNames.get(action)) ?? action;
}

function resources(it: Drawing, around: Position): void {
  const { options } = it;
  const shallow = new Map([...options].filter(([name]) => name === 'shallow'));
  const outer = scoped(
    nested(scoped(around, shallow)),
    new Map([...options].filter(([name]) => !OF_RESOURCE.has(name))),
  );
  const limits = options.has('only') || options.has('except') ? options : outer.options;
  const [only, except] = ['only', 'except'].map((name) => limits.has(name) && namesIn([limits.get(name)]));
  const isSingle = it.name === 'resource';
  for (const name of namesIn(it.args)) {
    const collection = givenText(options.get('path')) ?? name;
    const parameter = givenText(options.get('param')) ?? 'id';
    const record = singularize(givenText(options.get('as')) ?? name);
    const [member, inside] = [parameter, `${record}_${parameter}`].map((key) =>
      isSingle ? collection : `${collection}/:${key}`,
    );
    const controller = options.get('controller') ?? text(isSingle ? pluralize(name) : name);
    const isShallow = givenText(outer.options.get('shallow')) === 'true' || (outer.resource?.isShallow ?? false);
    const resource = { collection, member: member!, nested: inside!, parameter, isSingle, isShallow };
    const position: Position = { ...scoped(outer, new Map([['controller', controller]])), resource, level: 'resource' };
    it.runBlock(position);
    for (const concern of namesIn([options.get('concerns')])) it.runConcern(concern, position);
    for (const [action, part, methods] of ACTIONS) {
      const isWanted =
        (only ? only.includes(action) : !isSingle || action !== 'index') && !(except && except.includes(action));
      const isForm = !only && (action === 'new' || action === 'edit');
      const add = (route: DrawnRoute): void => it.add({ ...route, isForm });
      if (isWanted)
        addRoute({ ...it, options: new Map(), add }, { is: 'constant', text: action }, methods, on(part, position));
    }
  }
}

function match(it: Drawing, around: Position): void {
  const options = new Map(it.options);
  let paths = it.args;
  // `get 'plots' => 'plots#index'`
  const [first] = paths;
  const [key] = options.keys();
  const pair = first?.is === 'list' ? first.items : !first && key !== undefined ? [text(key), options.get(key)!] : [];
  if (pair.length === 2) {
    const target = pair[1]!;
    const isController = target.is === 'text' && !target.text.includes('#');
    options.set(target.is === 'constant' ? 'action' : isController ? 'controller' : 'to', target);
    paths = [pair[0]!];
  }
  const via = it.name === 'match' ? namesIn([options.get('via') ?? around.options.get('via')]) : [it.name];
  const methods = via.map((name) => (name === 'all' ? ANY_METHOD : name.toUpperCase()));
  const part =
    givenText(options.get('on')) ?? (around.level === 'resource' && around.resource!.isSingle ? 'member' : undefined);
  const position = part ? on(part, around) : nested(around);
  for (const path of paths) addRoute({ ...it, options }, path, methods, position);
}

/** `written` is a path, or a symbol that names an action. */
function addRoute(it: Drawing, written: Value, methods: string[], outer: Position): void {
  const own = new Map([...it.options].filter(([name]) => name !== 'path' && name !== 'module'));
  const position = scoped(outer, own);
  const name = textOf(written);
  const isImplied = outer.level === 'action' && /^(?:index|create|new|show|update|destroy)$/.test(name);
  const ofAction = (): string => givenText(it.options.get('path')) ?? (isImplied ? '' : pathName(name, outer));
  const path = below(outer.path, written.is === 'constant' ? ofAction() : name);
  const format = position.options.get('format');
  const isRequired = truthOf(format);
  const accepted = format && isRequired === undefined ? constraintOf(format) : undefined;
  it.add({
    ...it.at,
    methods,
    path,
    constraints: accepted ? { format: accepted, ...position.constraints } : position.constraints,
    format: isRequired ? 'required' : isRequired === false ? 'none' : 'optional',
    mayDecline: position.mayDecline || it.at.conditional,
    to: targetOf(name, position, it.at),
  });
}

function targetOf(written: string, { options, module }: Position, at: Place): DrawnRoute['to'] {
  const to = options.get('to');
  if (to && to.is !== 'text' && to.is !== 'constant') {
    const step = handlerStep('handler', to, at);
    return step.label.startsWith('redirect(') ? { ...step, role: 'redirect' } : step;
  }
  const plain = written.replace(/\(\.:format\)$/, '').replaceAll('-', '_');
  // `get 'plots/recent'` names its controller and action.
  const short = to || options.has('action') ? undefined : /^\/?(\w[\w/]*)\/(\w+)$/.exec(plain)?.slice(1);
  const named = to?.text.includes('#') ? to.text.split('#') : short;
  const controller = named?.[0] || (givenText(options.get('controller')) ?? UNKNOWN_TEXT);
  const action = named?.[1] ?? givenText(options.get('action')) ?? (/^\w+$/.test(plain) ? plain : UNKNOWN_TEXT);
  const full = controller.startsWith('/') ? controller.slice(1) : [module, controller].filter(Boolean).join('/');
  return `${full}#${action}`;
}
