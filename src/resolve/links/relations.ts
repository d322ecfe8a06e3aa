import { Flag, isSymbol } from '../../model/facts.js';
import type { Declaration } from '../../model/facts.js';
import type { Site } from '../../model/links.js';
import type { EdgeKind } from '../../model/symbols.js';
import type { Declared, FileView } from '../core/file-view.js';
import { isTarget } from '../core/meaning.js';
import type { Relation } from '../core/profile.js';
import { blockSubject } from '../types/declared-values.js';
import { definitionsOf } from './prototypes.js';

/** The sites that follow from declarations and are not written as a use of a name. */
export function relationSites(file: FileView, isWanted: (declaration: Declaration) => boolean): Site[] {
  return file.allDeclared().flatMap((each) => (isSymbol(each.data) && isWanted(each.data) ? relationsOf(each) : []));
}

function relationsOf(declared: Declared): Site[] {
  const relations: Relation[] = [];
  if (declared.has(Flag.Prototype)) relations.push({ kind: 'declares', targets: definitionsOf(declared) });
  const owner = declared.parent?.data.kind === 'block' ? blockSubject(declared.parent) : undefined;
  if (owner?.kind === 'instance') relations.push({ kind: 'memberOf', targets: [owner.type] });
  return [...relations, ...declared.file.profile.conformance.relationsOf(declared)].flatMap(
    ({ kind, targets, subject = declared }) => {
      const distinct = [...new Set(targets.filter((target) => target !== subject && isTarget(target)))];
      return distinct.length > 0 ? [relationSite(declared, subject, kind, distinct)] : [];
    },
  );
}

function relationSite(at: Declared, subject: Declared, kind: EdgeKind, targets: readonly Declared[]): Site {
  const place = subject.file === at.file ? subject : at;
  const site: Site = {
    kind,
    name: place.data.name,
    line: place.data.line,
    col: place.data.col ?? 1,
    offset: place.data.offset,
    from: place.id,
    flags: 0,
    outcome: 'exact',
    targets: targets.map((target) => target.symbolId),
    unsettled: false,
  };
  return place === subject ? site : { ...site, subject: subject.symbolId };
}
