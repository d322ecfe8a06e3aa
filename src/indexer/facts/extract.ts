import { reasonToSkip } from '../../files/screen.js';
import { countLines, decodeText } from '../../files/text.js';
import { languageById } from '../../languages/index.js';
import { messageOf } from '../../model/errors.js';
import type { FileFacts } from '../../model/facts.js';
import type { Extractor } from '../../model/language.js';
import { packFacts } from '../../store/facts-codec.js';
import type { ParseJob, ParseResult } from './parse-job.js';

const CONFLICT = /^(<{7}(?: .*)?\n)([^]*?)^((?:\|{7}(?: .*)?\n[^]*?)?^={7}\n)([^]*?)^(>{7}(?: .*)?)$/gm;

const extractors = new Map<string, Promise<Extractor>>();

/** Turns one file's bytes into packed facts. It rejects when the parser throws, which may leave that unusable. */
export async function extract({ language, dialect, ownName, isIgnored, bytes }: ParseJob): Promise<ParseResult> {
  const written = decodeText(bytes);
  const refusal = reasonToSkip(written);
  if (refusal !== undefined) return { refusal };
  const text = isIgnored ? await languageById(language).hideValues?.(written, dialect) : written;
  if (text === undefined) return { refusal: 'git-ignored, and its values could not be told from its code' };
  if (!extractors.has(language)) extractors.set(language, languageById(language).loadExtractor());
  let extractor: Extractor;
  try {
    extractor = await extractors.get(language)!;
  } catch (error) {
    return { refusal: `its parser could not be loaded (${messageOf(error)})`, passing: true };
  }
  const parse = (source: string): ReturnType<Extractor> => extractor(source, dialect, ownName);
  const facts = await parse(text);
  const mended = facts.problem === undefined ? undefined : await readConflicted(text, parse);
  return { facts: packFacts({ ...(mended ?? facts), lines: countLines(text) }, text) };
}

/** Reads both sides of a merge conflict where they make sense together, and else ours. All places stay as they are. */
async function readConflicted(
  text: string,
  parse: (text: string) => ReturnType<Extractor>,
): Promise<FileFacts | undefined> {
  const start = text.search(CONFLICT);
  if (start === -1) return undefined;
  const keeping = (sides: number[]): string =>
    text.replace(CONFLICT, (_, ...parts: string[]) =>
      parts
        .slice(0, 5)
        .map((part, index) => (sides.includes(index) ? part : part.replace(/[^\n]/g, ' ')))
        .join(''),
    );
  const conflict = `merge conflict at line ${countLines(text.slice(0, start + 1))}`;
  const both = await parse(keeping([1, 3]));
  if (both.problem === undefined) return { ...both, problem: conflict };
  const ours = await parse(keeping([1]));
  return { ...ours, stretches: undefined, problem: `${conflict}; only our side was read` };
}
