// The middleware of a route in running order: the global list, then the route's own with groups opened, sorted by priority.
import { GLOBAL } from './findings.js';
import type { ListChange, Named, Setup } from './findings.js';

/** The groups that an application has without saying so. */
const GROUPS: Readonly<Record<string, readonly string[]>> = {
  web: [
    'EncryptCookies',
    'AddQueuedCookiesToResponse',
    'StartSession',
    'ShareErrorsFromSession',
    'ValidateCsrfToken',
    'SubstituteBindings',
  ],
  api: ['SubstituteBindings'],
};

const ALIASES: Readonly<Record<string, string>> = {
  auth: 'Authenticate',
  'auth.session': 'AuthenticateSession',
  can: 'Authorize',
  precognitive: 'HandlePrecognitiveRequests',
  throttle: 'ThrottleRequests',
};

/** Names that stand for the same middleware: the interfaces in the list of priority, and those of other versions. */
const SYNONYMS: Readonly<Record<string, string>> = {
  AuthenticatesRequests: 'Authenticate',
  AuthenticatesSessions: 'AuthenticateSession',
  VerifyCsrfToken: 'ValidateCsrfToken',
  PreventRequestForgery: 'ValidateCsrfToken',
};

const PRIORITY =
  `EnsureFrontendRequestsAreStateful HandlePrecognitiveRequests EncryptCookies AddQueuedCookiesToResponse StartSession
  ShareErrorsFromSession Authenticate ThrottleRequests ThrottleRequestsWithRedis AuthenticateSession SubstituteBindings
  Authorize`.split(/\s+/);

export class Pipeline {
  private readonly lists = new Map<string, Named[]>();
  private readonly aliases: ReadonlyMap<string, Named>;
  private readonly priority: readonly string[];

  /** `file` makes the application. */
  constructor(setups: readonly Setup[], file: string) {
    for (const [list, names] of Object.entries(GROUPS)) {
      this.lists.set(
        list,
        names.map((name) => ({ name, label: name, file, line: 1 })),
      );
    }
    this.aliases = new Map(setups.flatMap(({ aliases }) => Object.entries(aliases)));
    this.priority = setups.find(({ priority }) => priority)?.priority!.map(identityOf) ?? PRIORITY;
    const changes = setups.flatMap((setup) => setup.changes);
    // A list is set before it is changed, in whatever order that is written.
    for (const change of changes.toSorted((a, b) => Number(b.how === 'set') - Number(a.how === 'set'))) {
      this.lists.set(change.list, changed(this.lists.get(change.list) ?? [], change));
    }
  }

  get global(): Named[] {
    return this.lists.get(GLOBAL) ?? [];
  }

  of(middleware: readonly Named[], without: readonly Named[]): Named[] {
    const excluded = new Set(this.resolved(without).map(keyOf));
    const isExcluded = (each: Named): boolean =>
      [keyOf(each), ...(each.bases ?? []).map(canonical)].some((key) => excluded.has(key));
    const seen = new Set<string>();
    const own = this.sorted(this.resolved(middleware).filter((each) => !isExcluded(each)));
    return [...this.global, ...own.filter((each) => each.inline || (!seen.has(keyOf(each)) && seen.add(keyOf(each))))];
  }

  private resolved(items: readonly Named[], above: readonly string[] = [GLOBAL]): Named[] {
    return items.flatMap((item) => {
      const { name, label, file, line, conditional } = item;
      const group = item.type || above.includes(name) ? undefined : this.lists.get(name);
      if (group)
        return this.resolved(conditional ? group.map((each) => ({ ...each, conditional })) : group, [...above, name]);
      const meant = item.type
        ? item
        : (this.aliases.get(name) ?? { ...item, name: Object.hasOwn(ALIASES, name) ? ALIASES[name]! : name });
      return [{ ...meant, label, file, line, conditional }];
    });
  }

  /** One that is in the list of priority moves before the first that comes after it there. The others stay in place. */
  private sorted(items: readonly Named[]): Named[] {
    const rankOf = (each: Named): number =>
      [identityOf(each), ...(each.bases ?? []).map(canonical)]
        .map((name) => this.priority.indexOf(name))
        .find((rank) => rank >= 0) ?? -1;
    const placed: Named[] = [];
    for (const item of items) {
      const rank = rankOf(item);
      const later = rank < 0 ? -1 : placed.findIndex((other) => rankOf(other) > rank);
      placed.splice(later < 0 ? placed.length : later, 0, item);
    }
    return placed;
  }
}

function changed(list: readonly Named[], { how, items }: ListChange): Named[] {
  const isSame = (one: Named, other: Named): boolean => identityOf(one) === identityOf(other);
  if (how === 'replace') return list.map((each) => (items[1] && isSame(each, items[0]!) ? items[1] : each));
  if (how === 'remove') return list.filter((each) => !items.some((item) => isSame(each, item)));
  return how === 'set' ? items : how === 'prepend' ? [...items, ...list] : [...list, ...items];
}

function canonical(name: string): string {
  return Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name]! : name;
}

function identityOf({ type, name }: Named): string {
  return type ?? canonical(name);
}

/** With its parameters, as the same class may run twice with different ones. */
function keyOf(middleware: Named): string {
  return identityOf(middleware) + (/:.*/.exec(middleware.label)?.[0] ?? '');
}
