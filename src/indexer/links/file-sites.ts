import { isHierarchy } from '../../model/links.js';
import type { StoredSite } from '../../store/records.js';
import { addTo, grouped, lazy } from '../../model/lazy.js';
import { isUnresolved } from './sites.js';

/** The sites of one file in source order, with the groupings that traversals need, each made when first asked for. */
export class FileSites {
  readonly from = grouped(() => this.all, 'fromId');
  readonly named = grouped(() => this.all, 'name');
  readonly hierarchy = lazy((): FileSites => new FileSites(this.all.filter((site) => isHierarchy(site.kind))));
  readonly isUnsettled = lazy(() => this.all.some((site) => site.unsettled));
  readonly unresolved = lazy(() => this.all.filter(isUnresolved));

  private readonly byTarget = lazy(() => {
    const groups = new Map<string, StoredSite[]>();
    for (const site of this.all) for (const target of site.targets) addTo(groups, target, site);
    return groups;
  });

  constructor(readonly all: readonly StoredSite[]) {}

  to(id: string): readonly StoredSite[] {
    return this.byTarget().get(id) ?? [];
  }
}

export const NO_SITES = new FileSites([]);
