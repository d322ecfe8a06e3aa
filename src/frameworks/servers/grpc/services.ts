// Generated code is often not committed, so it is known by its names: each is made from the name of a service.
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { labelOf, lastName } from '../../values/value.js';
import type { Value } from '../../values/value.js';

/** A service as code names it. */
export interface ServiceName {
  service: string;
  /** The versions in the imports around, such as `v1`, which tell services of one name apart. */
  versions: string[];
}

export interface Service {
  /** With its package. */
  name: string;
  symbol: CodeSymbol;
  rpcs: CodeSymbol[];
}

export function serviceName(service: string, { facts }: ResolvedFile): ServiceName {
  const versions = facts.imports.flatMap(({ specifier }) => specifier.match(/\bv\d\w*/gi) ?? []);
  return { service, versions: [...new Set(versions.map(folded))] };
}

function isRpc({ kind, file }: CodeSymbol): boolean {
  return kind === 'method' && file.endsWith('.proto');
}

const haveProtoFiles = new WeakMap<readonly string[], boolean>();

export function hasProtoFiles(file: ResolvedFile): boolean {
  const paths = file.pathsUnder('');
  if (!haveProtoFiles.has(paths))
    haveProtoFiles.set(
      paths,
      paths.some((path) => path.endsWith('.proto')),
    );
  return haveProtoFiles.get(paths)!;
}

/** The name that generated code has for a value, however it is imported. */
export function generatedName(value: Value): string {
  return lastName(value.is === 'external' ? value.name : labelOf(value));
}

/** Each language writes the name of an rpc in its own case. */
export function folded(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** The services of all `.proto` files. */
export class Services {
  private readonly byName: Map<string, Service[]>;

  constructor(files: readonly string[], graph: Graph) {
    const all = files.flatMap((file) => {
      const symbols = graph.symbolsIn(file, []);
      const rpcs = groupBy(symbols.filter(isRpc), ({ parent }) => parent);
      return symbols.flatMap((symbol) =>
        rpcs.has(symbol.id) ? { name: symbol.qualifiedName, symbol, rpcs: rpcs.get(symbol.id)! } : [],
      );
    });
    // A project in several languages may keep a copy of the file for each.
    const distinct = [...groupBy(all, ({ name }) => name).values()].map((copies) => copies[0]!);
    this.byName = groupBy(distinct, ({ symbol }) => folded(symbol.name));
  }

  named({ service, versions }: ServiceName): Service | undefined {
    const all = this.byName.get(folded(service)) ?? [];
    const isImported = ({ name }: Service): boolean => name.split('.').some((part) => versions.includes(folded(part)));
    const meant = all.length > 1 ? all.filter(isImported) : all;
    return meant.length === 1 ? meant[0] : undefined;
  }
}
