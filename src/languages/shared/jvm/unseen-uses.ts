import type { UnseenUses } from '../../../model/unseen-uses.js';
import { anyFileSays, hasEntryPoint, isVisibleOutside } from '../unseen-uses.js';

/** Called by the launcher, by serialisation, or by libraries that look for factories and for the accessors of beans. */
const CONVENTIONAL =
  /^(?:main|premain|agentmain|finalize|clone|serial[A-Z]\w+|(?:read|write)(?:Object\w*|Resolve|Replace)|valueOf|of|from|fromString|(?:get|set|is)[A-Z]\w*)$/;

export const unseenUses: UnseenUses = (graph) => {
  const isPublished =
    !hasEntryPoint(graph, 'java', 'main') ||
    anyFileSays(
      graph,
      /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
      /<distributionManagement>|maven[-.]publish|central-publishing/,
    );
  return (unlinked) => {
    const { name, signature = '' } = unlinked.symbol;
    const isAccessor = /^(?:get|set|is)[A-Z]/.test(name);
    if (isAccessor && /\b(?:private|static)\b/.test(signature)) return isPublished && isVisibleOutside(unlinked);
    return CONVENTIONAL.test(name) || /\bnative\b/.test(signature) || (isPublished && isVisibleOutside(unlinked));
  };
};
