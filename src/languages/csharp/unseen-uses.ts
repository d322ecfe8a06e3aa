import type { UnseenUses } from '../../model/unseen-uses.js';
import { anyFileSays, isVisibleOutside, packageAround, textOf } from '../shared/unseen-uses.js';
import { razorClassName } from './razor/files.js';

/** Called by the compiler's patterns, by serialisers, or by ASP.NET and its like. */
const CONVENTIONAL =
  /^(?:Main|Add|Deconstruct|MoveNext|Get(?:Awaiter|Result|\w*Enumerator|PinnableReference)|Select\w*|Where|(?:Try)?Parse|BindAsync|ShouldSerialize\w+|Configure\w*|Create\w*Builder|(?:Invoke|Handle|Consume)(?:Async)?|Apply|When|On[A-Z]\w+|\w+_\w+)$/;
const CONVENTIONAL_TYPE = /^(?:Program|Startup\w*)$|(?:Controller|ViewComponent|Handler|Consumer)$/;

export const unseenUses: UnseenUses = (graph) => {
  const hasProgram = anyFileSays(
    graph,
    /\.csproj$/,
    /<OutputType>\s*(?:Win)?Exe|Microsoft\.NET\.Sdk\.(?:Web|Worker|Blazor)/i,
  );
  return (unlinked) => {
    const { symbol, owner } = unlinked;
    const { name, kind, signature = '' } = symbol;
    // Serialisers and views read properties, and generators write the other half of what is partial.
    if (kind === 'getter' || /\b(?:partial|extern)\b/.test(signature) || (kind === 'method' && CONVENTIONAL.test(name)))
      return true;
    // A page is reached by its route.
    if (!owner && razorClassName(symbol.file) !== undefined) return true;
    // Unity calls private methods by their names.
    if (/\b(?:MonoBehaviour|ScriptableObject|Editor\w*)\b/.test(owner?.signature ?? '')) return true;
    if (symbol.visibility === 'private') return false;
    if (CONVENTIONAL_TYPE.test((owner ?? symbol).name)) return true;
    const home = packageAround(graph, symbol.file, /\.csproj$/);
    const isPacked = /<(?:PackageId|GeneratePackageOnBuild|IsPackable>\s*true)/.test(textOf(graph, home?.manifest));
    return isVisibleOutside(unlinked) && (!hasProgram || isPacked);
  };
};
