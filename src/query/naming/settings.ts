/** Which is meant, where a config key and code have the same name. */
import type { CodeSymbol } from '../../model/symbols.js';

/**
 * A key such as `main` or `name` gives way to code. The properties that spell the key out are not such code, and give
 * way to it. Of one key in several files, that of the root is meant.
 */
export function withoutOutrankedSettings(namesakes: readonly CodeSymbol[]): readonly CodeSymbol[] {
  const settings = namesakes.filter(({ kind }) => kind === 'config');
  if (settings.length === 0) return namesakes;
  const code = namesakes.filter((symbol) => symbol.kind !== 'config' && !settings.some((key) => spells(symbol, key)));
  if (code.length > 0) return code;
  const atRoot = settings.filter(({ file }) => !file.includes('/'));
  const plain = atRoot.filter(({ file }) => !/^[tj]sconfig\..+\.json$/.test(file));
  return [plain, atRoot].find((some) => some.length > 0) ?? settings;
}

function spells(symbol: CodeSymbol, setting: CodeSymbol): boolean {
  // The keys of `module.exports = {…}` are the module's constants.
  if (symbol.kind !== 'property' && symbol.kind !== 'constant') return false;
  const setsIt = setting.steps?.some(({ file, line }) => file === symbol.file && line === symbol.line);
  return setsIt === true || (symbol.kind === 'property' && symbol.file === setting.file);
}
