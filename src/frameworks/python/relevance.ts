import type { ResolvedFile } from '../../resolve/index.js';

/** What a file shows of the frameworks that it may use, without looking into any other file. */
interface Signs {
  /** Those that it imports, and those whose objects it makes, calls or hands on. */
  packages: Set<string>;
  /** The methods that it decorates with, or whose names are made of several words. */
  methods: Set<string>;
}

/** Files are observed one at a time. A WeakMap would keep them all alive through the young collections. */
let last: { file: ResolvedFile; signs: Signs } | undefined;

/** A quick test, which spares most files a closer look. */
export function mayUseRouters(file: ResolvedFile, packages: RegExp, methods: ReadonlySet<string>): boolean {
  if (last?.file !== file) last = { file, signs: signsOf(file) };
  const { signs } = last;
  return (
    [...signs.packages].some((name) => packages.test(name)) || [...methods].some((name) => signs.methods.has(name))
  );
}

function signsOf(file: ResolvedFile): Signs {
  const { imports, references, declarations, terms } = file.facts;
  const packages = new Set(imports.map(({ specifier }) => specifier));
  const methods = new Set<string>();
  for (const site of file.sites) if (site.package !== undefined) packages.add(site.package);
  for (const { kind, name, from, term: id } of references) {
    const term = kind === 'call' ? terms[id] : undefined;
    if (term?.[0] !== 'call') continue;
    const owner = declarations[from];
    if (terms[term[1]]?.[0] === 'member' && (name.includes('_') || owner?.markers?.includes(id))) methods.add(name);
    if (owner && owner.kind !== 'variable') continue;
    // `app = create_app()` and `set_up(app)`.
    for (const part of owner ? [id] : term[2]) packages.add(file.expression(part).origin()?.package ?? '');
  }
  return { packages, methods };
}
