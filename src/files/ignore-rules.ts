import ignore from 'ignore';
import type { Ignore } from 'ignore';

/** Patterns in the syntax of `.gitignore`, gathered from the top folder down. The last one that matches decides. */
export class IgnoreRules {
  private matcher: Ignore | undefined;

  constructor(
    private readonly ignoreCase = false,
    private readonly patterns: readonly string[] = [],
  ) {}

  /** These rules and those of an ignore file in `folder`, which is empty or ends in `/`. */
  with(text: string | undefined, folder = ''): IgnoreRules {
    const lines = (text ?? '').split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
    if (lines.length === 0) return this;
    return new IgnoreRules(this.ignoreCase, [...this.patterns, ...lines.map((line) => anchored(line, folder))]);
  }

  /** The path of a folder ends in `/`. */
  ignores(path: string): boolean {
    if (this.patterns.length === 0) return false;
    this.matcher ??= this.compile();
    return this.matcher.ignores(path);
  }

  private compile(): Ignore {
    const matcher = ignore({ ignoreCase: this.ignoreCase, allowRelativePaths: true });
    return matcher.add(this.patterns.filter(isUsable));
  }
}

/** Git passes over a pattern that makes no sense, such as `[z-a]`. */
function isUsable(pattern: string): boolean {
  if (!/[[\\]/.test(pattern)) return true;
  try {
    ignore().add(pattern).ignores('file');
    return true;
  } catch {
    return false;
  }
}

/** The same pattern as the top folder would have to write it. */
function anchored(line: string, folder: string): string {
  if (folder === '') return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const matchesAtAnyDepth = !pattern.trimEnd().slice(0, -1).includes('/');
  const base = folder.replace(/[\\*?[\]]/g, '\\$&');
  return `${negation}/${base}${matchesAtAnyDepth ? '**/' : ''}${pattern.replace(/^\//, '')}`;
}
