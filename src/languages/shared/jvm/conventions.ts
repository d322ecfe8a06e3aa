import type { Conventions } from '../../../model/conventions.js';

export const jvmConventions: Conventions = {
  importSyntax: { unnamed: /\/\/.*|\b(?:import|static)\b/g },
  qualifiesBySpace: true,
  lookupByName: /\b(?:get(?:Declared)?(?:Method|Field)|forName|loadClass|find(?:Method|Virtual|Static))\(/,
  inertDecorators: /^(?:Override|Deprecated|SuppressWarnings|SafeVarargs|Non[Nn]ull|NotNull|Nullable|Pure)$/,
  inertBases: /^Serializable$/,
};
