import { foldersAround } from '../../../model/paths.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import { CONVERTERS, partsOf } from '../../routes/endpoints.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { modulePaths } from '../../values/idioms/python-names.js';
import type { Program } from '../../routes/by-calls/program.js';
import { markedIf } from '../../routes/views.js';
import type { Place } from '../../values/value.js';
import type { Action, Pattern, Prefix, RouterEntry } from './findings.js';
import { parameterPart, regexStretch } from './regex-paths.js';
import type { Stretch } from './regex-paths.js';

const LOWER_CASE_UUID = '[0-9a-f-]{36}';
const PARAMETER = /<(?:(?<converter>[^>:]+):)?(?<name>[^>]+)>/g;

/** Modules that include each other in a tangle give this many endpoints at most. */
const MOST_ENDPOINTS = 20_000;

/** All that the repository says about URLs. */
export interface Urls {
  modules: ReadonlyMap<string, Pattern[]>;
  routers: Program<RouterEntry>;
  converters: Readonly<Record<string, string>>;
}

interface Mount extends Stretch {
  conditional?: boolean;
  above: string[];
  namespaces: string[];
}

/** The file of `urlpatterns` that a dotted name means: in a folder around `from`, or else the nearest of that name. */
export function moduleFile(name: string, from: string, { modules }: Urls): string | undefined {
  const folders = foldersAround(from);
  const direct = folders
    .flatMap((folder) => modulePaths(folder, name))
    .find((path) => path !== from && modules.has(path));
  if (direct !== undefined) return direct;
  const endings = modulePaths('', name).map((path) => `/${path}`);
  const elsewhere = [...modules.keys()].filter(
    (path) => path !== from && endings.some((ending) => path.endsWith(ending)),
  );
  return folders
    .map((folder) => elsewhere.find((path) => folder === '' || path.startsWith(`${folder}/`)))
    .find(Boolean);
}

/** The endpoints below one module of URLs. */
export class UrlConf {
  private readonly known: Endpoint[] = [];
  /** They come last, as it is not known which URLs they take. */
  private readonly hidden: Endpoint[] = [];

  constructor(
    private readonly urls: Urls,
    private readonly settings: Readonly<Record<string, string>>,
  ) {}

  endpointsOf(file: string, start: string): Endpoint[] {
    this.addModule(file, { path: start, parts: [{ kind: 'text', text: start }], above: [], namespaces: [] });
    return [...this.known, ...this.hidden];
  }

  get isCutShort(): boolean {
    return this.known.length > MOST_ENDPOINTS || this.urls.routers.isCutShort;
  }

  private addModule(file: string, mount: Mount): void {
    if (mount.above.includes(file)) return;
    for (const pattern of this.urls.modules.get(file)!) this.add(pattern, { ...mount, above: [...mount.above, file] });
  }

  private add(pattern: Pattern, outer: Mount): void {
    if (this.known.length > MOST_ENDPOINTS) return;
    const { at, prefix } = pattern;
    const mount = {
      ...this.below(outer, prefix, at),
      namespaces: [...outer.namespaces, ...(pattern.namespaces ?? [])],
    };
    if (pattern.is === 'view') {
      const isOpenEnded = prefix.isRegex && !/(\$|\\Z)\)?$/.test(this.textOf(prefix));
      this.addView(isOpenEnded ? { ...mount, parts: [...mount.parts, { kind: 'rest' }] } : mount, at, pattern);
    } else if (pattern.is === 'list') {
      for (const inner of pattern.patterns) this.add(inner, mount);
    } else if (pattern.is === 'router') {
      this.addRouter(pattern.router, mount, at);
    } else {
      const file = pattern.is === 'module' ? moduleFile(pattern.name, at.file, this.urls) : undefined;
      if (file === undefined) this.addHidden(mount, at, pattern.is === 'module' ? pattern.name : pattern.label);
      else this.addModule(file, mount);
    }
  }

  private addView(
    { path, parts, conditional, namespaces }: Mount,
    { file, line }: Place,
    { name, methods }: Pick<Action, 'name' | 'methods'>,
  ): void {
    const marked = methods.map(([method, steps]): Endpoint['methods'][number] => [
      method,
      steps.flatMap((step) => markedIf(conditional && step.role === 'handler', [step])),
    ]);
    this.known.push({
      path,
      parts,
      naming: name === undefined ? undefined : { name, namespaces },
      file,
      line,
      methods: marked,
    });
  }

  private addHidden({ path, parts, conditional }: Mount, { file, line }: Place, label: string): void {
    const steps = markedIf(conditional, [{ role: 'handler', label: label.replaceAll(UNKNOWN_TEXT, '…'), file, line }]);
    // Without a prefix it would seem to serve every URL.
    const rest: Stretch['parts'] = [path === '/' ? { kind: 'text', text: UNKNOWN_TEXT } : { kind: 'rest' }];
    this.hidden.push({
      path: path + UNKNOWN_TEXT,
      parts: [...parts, ...rest],
      file,
      line,
      methods: [[ANY_METHOD, steps]],
    });
  }

  private addRouter(router: string, mount: Mount, at: Place): void {
    const { routers } = this.urls;
    const options = routers.entriesOf(router).filter((entry) => entry.is === 'options');
    const slash = options.every(({ hasSlash }) => hasSlash) ? '/' : '';
    const isRegex = options.every((each) => each.isRegex);
    const above = this.segmentsAbove(router, []);
    for (const { at: registered, prefix, lookup, actions } of this.viewsetsOf(router, [])) {
      const detail = isRegex ? `(?P<${lookup.name}>${lookup.regex})` : `<${lookup.name}>`;
      for (const action of actions) {
        const path = [...above, prefix, action.isDetail ? detail : '', action.path].filter(Boolean).join('/');
        const pieces = [path === '' || action.path === UNKNOWN_TEXT ? path : path + slash];
        this.addView(this.below(mount, { pieces, isRegex }, registered), action.at ?? registered, action);
      }
    }
    if (!routers.routers.get(router)?.type.endsWith('.DefaultRouter')) return;
    const root = { role: 'handler', label: 'APIRootView', file: at.file, line: at.line };
    this.addView(mount, at, { name: 'api-root', methods: [['GET', [root]]] });
  }

  private segmentsAbove(router: string, below: string[]): string[] {
    const entries = this.urls.routers.entriesOf(router, below);
    const nesting = entries.find((entry) => entry.is === 'options')?.nesting;
    if (!nesting) return [];
    const outer = this.segmentsAbove(nesting.parent, [...below, router]);
    const lookup = this.viewsetsOf(nesting.parent, []).find(({ prefix }) => prefix === nesting.prefix)?.lookup;
    const name = nesting.name ?? `nested_${outer.length / 2 + 1}`;
    return [...outer, nesting.prefix, lookup ? `(?P<${name}_${lookup.name}>${lookup.regex})` : UNKNOWN_TEXT];
  }

  private viewsetsOf(router: string, above: string[]): Extract<RouterEntry, { is: 'viewset' }>[] {
    return this.urls.routers.entriesOf(router, above).flatMap((entry) => {
      if (entry.is === 'registry') return this.viewsetsOf(entry.router, [...above, router]);
      return entry.is === 'viewset' ? [entry] : [];
    });
  }

  private below(mount: Mount, prefix: Prefix, at: Place): Mount {
    const text = this.textOf(prefix);
    const { path, parts } = prefix.isRegex ? regexStretch(text) : this.routeStretch(text);
    const conditional = mount.conditional ?? at.conditional;
    return { ...mount, path: mount.path + path, parts: [...mount.parts, ...parts], conditional };
  }

  private routeStretch(path: string): Stretch {
    const parts = partsOf(path, PARAMETER, { ...CONVERTERS, uuid: LOWER_CASE_UUID, ...this.urls.converters }).map(
      (part) => (part.kind === 'parameter' && part.accepts ? parameterPart(part.name, part.accepts) : part),
    );
    return { path, parts };
  }

  private textOf({ pieces }: Prefix): string {
    return pieces
      .map((piece) => (typeof piece === 'string' ? piece : (this.settings[piece.setting] ?? UNKNOWN_TEXT)))
      .join('');
  }
}
