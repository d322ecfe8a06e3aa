import type { Site } from '../model/links.js';
import type { EdgeKind } from '../model/symbols.js';
import { Packer, Unpacker } from './bytes.js';
import type { StoredSite } from './records.js';

const OUTCOMES = ['exact', 'inferred', 'open', 'unbound'] as const;
const UNSETTLED = 1 << 2;
const IN_PACKAGE = 1 << 3;
const NO_TARGETS: readonly string[] = [];

export function packSites(sites: readonly Site[], fromIdOf: (site: Site) => string): Uint8Array {
  const packer = new Packer();
  packer.number(sites.length);
  let line = 0;
  let offset = 0;
  for (const site of sites) {
    const inPackage = site.package !== undefined;
    packer.number(OUTCOMES.indexOf(site.outcome) | (site.unsettled ? UNSETTLED : 0) | (inPackage ? IN_PACKAGE : 0));
    packer.string(site.kind);
    packer.string(site.name);
    packer.signed(site.line - line);
    packer.number(site.col);
    packer.signed(site.offset - offset);
    packer.signed(site.from);
    packer.string(fromIdOf(site));
    packer.number(site.flags);
    packer.number(site.targets.length);
    for (const target of site.targets) packer.string(target);
    if (inPackage) packer.string(site.package!);
    if (inPackage) packer.string(site.subtype ?? '');
    ({ line, offset } = site);
  }
  return packer.finish();
}

export function unpackSites(packed: unknown): StoredSite[] {
  const unpacker = new Unpacker(packed);
  const sites: StoredSite[] = [];
  let line = 0;
  let offset = 0;
  for (let left = unpacker.number(); left > 0; left--) {
    const state = unpacker.number();
    sites.push({
      kind: unpacker.string() as EdgeKind,
      name: unpacker.string(),
      line: (line += unpacker.signed()),
      col: unpacker.number(),
      offset: (offset += unpacker.signed()),
      from: unpacker.signed(),
      fromId: unpacker.string(),
      flags: unpacker.number(),
      outcome: OUTCOMES[state & 3]!,
      targets: unpackTargets(unpacker),
      package: state & IN_PACKAGE ? unpacker.string() : undefined,
      subtype: (state & IN_PACKAGE && unpacker.string()) || undefined,
      unsettled: (state & UNSETTLED) !== 0,
    });
  }
  return sites;
}

function unpackTargets(unpacker: Unpacker): readonly string[] {
  const length = unpacker.number();
  if (length === 0) return NO_TARGETS;
  return length === 1 ? [unpacker.string()] : Array.from({ length }, () => unpacker.string());
}
