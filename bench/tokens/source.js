// Reads declarations off formatted source by indentation, as a person skimming it does. It uses no product.
import fs from 'node:fs';
import path from 'node:path';

const MODIFIERS = '(?:(?:export|default|abstract|public|protected|private|static|override|async|get|set) )*';

/** For each language, the pattern of a line that declares `name`. Both ripgrep and JavaScript accept them. */
const DECLARES = {
  go: (name) => `^(?:func (?:\\([^)]*\\) )?|type )(${name})\\b`,
  py: (name) => `^\\s*(?:async def|def|class) (${name})\\b`,
  ts: (name) =>
    `^${MODIFIERS}(?:function\\*?|class|interface|const) (${name})\\b|` +
    `^(?: {2}| {4})${MODIFIERS}\\*?(${name})(?:<.*|\\($|\\(.*\\)(?::.*| \\{)$|(?::.*)? = (?:async )?[(<].*)`,
};
const KEYWORDS = new Set(['if', 'for', 'while', 'switch', 'catch', 'return']);
const NESTED_FUNCTION = /\b(?:def|function|const(?= \w+ = (?:async )?[(<].*=>)) (\w+)/;
const TYPE_LINE = /\b(?:class|interface) /;

export const TEST_GLOBS = ['test', 'tests', 'runtime-tests', '*.test.*', '*_test.go'];
export const isTest = (file) => /(^|\/)(runtime-)?tests?\/|\.test\.|_test\.go$/.test(file);

const indentOf = (text) => text.search(/\S/);
const closesBracket = (text) => /^\s*[)\]}>]/.test(text);

export class Source {
  #files = new Map();

  /** `language` is ripgrep's name for it. */
  constructor(root, language) {
    this.root = root;
    this.language = language;
  }

  /** The text of a line, counted from 1. */
  line(file, line) {
    if (!this.#files.has(file)) this.#files.set(file, fs.readFileSync(path.join(this.root, file), 'utf8').split('\n'));
    return this.#files.get(file)[line - 1];
  }

  declarationPattern(name = '#?\\w+') {
    return DECLARES[this.language](name);
  }

  /** The numbers of the lines that open the blocks around a line, outermost first. */
  #openers(file, line) {
    const found = [];
    let indent = indentOf(this.line(file, line));
    for (let above = line - 1; above > 0 && indent > 0; above--) {
      const text = this.line(file, above);
      if (indentOf(text) < 0 || indentOf(text) >= indent || closesBracket(text) || this.#isStray(text)) continue;
      indent = indentOf(text);
      found.unshift(above);
    }
    return found;
  }

  /** The declarations that hold a line, outermost first. */
  enclosing(file, line) {
    return this.#openers(file, line)
      .map((at) => ({ name: this.declaredAt(file, at), line: at, isType: TYPE_LINE.test(this.line(file, at)) }))
      .filter(({ name }) => name !== undefined);
  }

  /** The names of the functions that hold a line, nested ones too. Any of them is a right name for a caller. */
  functionNamesAround(file, line) {
    const nested = this.#openers(file, line).map((at) => this.line(file, at).match(NESTED_FUNCTION)?.[1]);
    return [...new Set([this.functionAround(file, line)?.name, ...nested])].filter(Boolean);
  }

  /** The top-level function or the method that holds a line. */
  functionAround(file, line) {
    return this.enclosing(file, line).find((declaration) => !declaration.isType);
  }

  declaredAt(file, line) {
    const match = this.line(file, line).match(this.declarationPattern());
    const name = match?.[1] ?? match?.[2];
    return KEYWORDS.has(name) ? undefined : name;
  }

  /** `Store.save` for a method, `save` for a function. */
  qualifiedName(file, line) {
    const receiver = this.line(file, line).match(/^func \((?:\w+ )?\*?(\w+)/)?.[1];
    const owners = receiver === undefined ? this.enclosing(file, line).map(({ name }) => name) : [receiver];
    return [...owners, this.declaredAt(file, line)].join('.');
  }

  /** The last line of the declaration that starts at `line`. */
  endOf(file, line) {
    const indent = indentOf(this.line(file, line));
    let end = line;
    for (let below = line + 1, text; (text = this.line(file, below)) !== undefined; below++) {
      if (indentOf(text) < 0 || this.#isStray(text)) continue;
      if (indentOf(text) < indent || (indentOf(text) === indent && !closesBracket(text))) break;
      end = below;
    }
    return end;
  }

  /** The line at which the parameters of the declaration at `line` close. */
  endOfSignature(file, line) {
    let end = line;
    for (let open = 0; ; end++) {
      const text = this.line(file, end);
      open += text.split('(').length - text.split(')').length;
      if (open <= 0 && !text.endsWith('<') && indentOf(text) <= indentOf(this.line(file, line))) return end;
    }
  }

  /** Go puts labels and the lines of raw strings at the margin. */
  #isStray(text) {
    return this.language === 'go' && indentOf(text) === 0 && !/^(?:func|type|var|const|[)}/])/.test(text);
  }
}
