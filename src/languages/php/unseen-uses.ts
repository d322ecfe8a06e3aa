import { isTypeKind } from '../../model/symbols.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { isVisibleOutside, packageAround, textOf } from '../shared/unseen-uses.js';

/** Called by PHP itself, or by frameworks that put a name together or look for one. */
const CONVENTIONAL =
  /^(?:__\w+|(?:scope|boot|initialize|get|set|is|has|on|routeNotificationFor|to)[A-Z]\w*|\w+Action|boot|register|handle|up|down|run|rules|authorize|via|render|mount)$/;
/** Frameworks find these by their folder, and call their methods by the names of routes, abilities and events. */
const DISCOVERED =
  /(?:^|\/)(?:Controllers?|Commands?|Listeners?|EventSubscriber|Policies|Observers|Providers|Livewire|Components|Filament|Nova|[mM]igrations|seeders|factories)\//;

export const unseenUses: UnseenUses = (graph) => (unlinked) => {
  const { name, kind, file, visibility } = unlinked.symbol;
  if (!isTypeKind(kind) && CONVENTIONAL.test(name)) return true;
  if (visibility === 'private') return false;
  // Serialisers and templates read properties.
  if (kind === 'property' || kind === 'enumMember' || DISCOVERED.test(file)) return true;
  const home = packageAround(graph, file, /composer\.json$/);
  const isProject = /"type"\s*:\s*"project"/.test(textOf(graph, home?.manifest));
  return !isProject && isVisibleOutside(unlinked);
};
