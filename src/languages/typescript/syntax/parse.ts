import { parseSync, rawTransferSupported } from 'oxc-parser';
import type { Comment, Program } from 'oxc-parser';

export type Grammar = 'ts' | 'tsx' | 'dts' | 'jsx';

export interface Parsed {
  program: Pick<Program, 'body'>;
  comments: Comment[];
  errors: { labels: { start: number }[] }[];
}

let rawTransfer = rawTransferSupported();

export function parse(text: string, grammar: Grammar): Parsed {
  // One shape of tree for all grammars keeps the walk monomorphic.
  const options = { lang: grammar, sourceType: 'unambiguous', astType: 'ts', preserveParens: false } as const;
  if (rawTransfer) {
    try {
      return parseSync('source', text, { ...options, rawTransfer });
    } catch (error) {
      if (isStackOverflow(error)) throw error;
      // Raw transfer reserves gigabytes of address space, which a limit on the process may refuse.
      rawTransfer = false;
    }
  }
  return parseSync('source', text, options);
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes('call stack');
}

/**
 * Where the parser gave up: it then keeps nothing, or, at a character that cannot start a statement, all that came
 * before. After any other error, its tree is complete.
 */
export function failureOffset({ program, errors }: Parsed): number | undefined {
  if (errors.length === 0) return undefined;
  const offsetOf = ({ labels }: Parsed['errors'][number]): number => Math.max(0, ...labels.map(({ start }) => start));
  const end = program.body.at(-1)?.end;
  return end === undefined ? offsetOf(errors.at(-1)!) : errors.map(offsetOf).find((offset) => offset >= end);
}
