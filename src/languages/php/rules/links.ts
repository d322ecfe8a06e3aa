import type { Declared } from '../../../resolve/core/file-view.js';
import type { LinkRules } from '../../../resolve/core/profile.js';
import { firstKnown } from '../../../resolve/core/values.js';
import { throughStandIns } from '../../../resolve/links/stand-ins.js';
import { ancestorsOf } from '../../../resolve/types/hierarchy.js';

/** A `@method` or `@property` may only give an inherited member a narrower type. The use is then one of that member. */
export const redirect: LinkRules['redirect'] = (file, id, kind, meant) => {
  const targets = meant.targets.map((target) => (isInComment(target) && inheritedFor(target)) || target);
  return throughStandIns(file, id, kind, { ...meant, targets });
};

function isInComment({ data }: Declared): boolean {
  return data.signature?.startsWith('@') ?? false;
}

function inheritedFor({ parent, data }: Declared): Declared | undefined {
  const isReal = (member: Declared): boolean =>
    member.data.kind === data.kind && member.data.signature !== undefined && !isInComment(member);
  return firstKnown(ancestorsOf(parent!), (base) =>
    base?.kind === 'instance' && !base.type.file.isPrelude
      ? base.type.childrenNamed(data.name).find(isReal)
      : undefined,
  );
}
