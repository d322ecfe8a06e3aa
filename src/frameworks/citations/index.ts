import { isSymbol } from '../../model/facts.js';
import type { CodeSymbol, DocTag, Edge } from '../../model/symbols.js';
import type { Framework, RepositoryState } from '../framework.js';

interface Citation {
  address: string;
  from: string;
  line: number;
}

/** Tags whose text is prose or code, and may start with a word that only looks like an address. */
const PROSE_TAGS = /^(example|since|version|default(Value)?|license|copyright|description|remarks|summary|todo|note)$/i;

/** Addresses in custom doc tags, such as `@spec docs/pricing.md#sale`, as symbols that their declarations cite. */
export const citations: Framework<Citation[]> = {
  observer: {
    name: 'citations',
    makes: () => ['doc'],
    leads: () => undefined,
    observe(file) {
      const found = file.facts.declarations.flatMap((declaration, id) =>
        (declaration.tags && isSymbol(declaration) ? declaration.tags : []).flatMap((tag) => {
          const address = addressOf(tag);
          return address === undefined ? [] : [{ address, from: file.symbolAt(id), line: declaration.line }];
        }),
      );
      return found.length > 0 ? found : undefined;
    },
  },

  assemble(findings, repository) {
    const symbols = new Map<string, CodeSymbol>();
    const edges = [...findings].flatMap(([file, found]) =>
      found.map(({ address, from, line }): Edge => {
        const id = `doc:${address}`;
        if (!symbols.has(id)) {
          const place = documentAt(address, repository) ?? { file, line };
          symbols.set(id, {
            id,
            name: address,
            qualifiedName: address,
            kind: 'doc',
            ...place,
            startLine: place.line,
            endLine: place.line,
            flags: 0,
          });
        }
        return { kind: 'doc', from, to: id, name: address, file, line, col: 1, confidence: 'exact', flags: 0 };
      }),
    );
    return { symbols: [...symbols.values()], edges };
  },
};

/** A leading `{…}` group, or a first word with `/`, `#`, `:` or `.` before its last character. */
function addressOf({ name, text }: DocTag): string | undefined {
  if (PROSE_TAGS.test(name)) return undefined;
  const word = /^(?:\{[^}]*\}|\S+)/.exec(text)?.[0];
  return word !== undefined && (word.startsWith('{') || /[/#:.]./.test(word)) ? word : undefined;
}

/** The Markdown file and heading that an address names, if the repository has it. */
function documentAt(address: string, repository: RepositoryState): { file: string; line: number } | undefined {
  const [file = '', anchor] = address.replace(/^\.?\//, '').split('#');
  const text = /\.mdx?$/.test(file) && repository.files.includes(file) ? repository.read(file) : undefined;
  if (text === undefined) return undefined;
  const slugOf = (heading: string): string =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .trim()
      .replaceAll(' ', '-');
  const index = text
    .split('\n')
    .findIndex((line) => line.startsWith('#') && (slugOf(line) === anchor || line.includes(`{#${anchor}}`)));
  return { file, line: Math.max(index, 0) + 1 };
}
