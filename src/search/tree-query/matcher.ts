import { Query, type Language, type QueryCapture } from 'web-tree-sitter';
import { messageOf } from '../../model/errors.js';
import { decidingSpans, isCallType } from '../forms/deciding-names.js';
import type { Hit, Matcher } from '../forms/matcher.js';
import { describeFault, nearestWords, QueryError } from '../forms/query-error.js';
import type { Grammar } from '../grammars.js';
import { expandQuery } from './expand.js';
import { printNode } from './print.js';
import { PYTHON_SHORTHANDS } from './shorthands.js';
import { languageFor, problemIn, treeSitterAccess, withTree } from './syntax-tree.js';

/** The `kind` of web-tree-sitter's errors, which it does not export. */
const Kind = { Syntax: 1, NodeName: 2, FieldName: 3, CaptureName: 4, Structure: 5 };

const PREDICATES = '#eq?, #not-eq?, #match?, #not-match?, #any-of? and #not-any-of?';

function nodeTypesOf(language: Language): string[] {
  const named = language.types.filter((_type, id) => language.nodeTypeIsNamed(id));
  return [...named, ...language.supertypes.map((id) => language.types[id] ?? '')].filter(Boolean);
}

function explainFault(error: unknown, language: Language, grammar: Grammar, atEnd: boolean): [string, number] {
  const { kind, info } = error as { kind?: number; info?: { word?: string } };
  const word = info?.word ?? '';
  const unknown = (what: string, known: string[]): [string, number] => {
    const nearest = nearestWords(word, known);
    return [`${grammar} has no ${what} ${word}. Nearest: ${nearest.words.join(', ')}.`, nearest.distance];
  };
  switch (kind) {
    case Kind.NodeName:
      return unknown('node type', nodeTypesOf(language));
    case Kind.FieldName:
      return unknown(
        'field',
        language.fields.filter((field) => field !== null),
      );
    case Kind.CaptureName:
      return [`nothing is captured as @${word}.`, 0];
    case Kind.Structure:
      return [`in ${grammar}, this cannot stand here. A sample shows the tree.`, 0];
    case Kind.Syntax:
      return [atEnd ? 'it ends too early; a closing bracket or quote is missing.' : 'this is not expected here.', 0];
    default:
      return [messageOf(error), 0];
  }
}

function buildQuery(written: string, language: Language, grammar: Grammar): Query {
  const { text, originOf } = expandQuery(written, grammar === 'python' ? PYTHON_SHORTHANDS : new Map());
  const fault = (offset: number, cause: string, distance = 0): QueryError =>
    new QueryError(describeFault('tree-sitter query', written, offset, cause), offset - distance / 100);
  let query: Query;
  try {
    query = new Query(language, text);
  } catch (error) {
    const { index } = error as { index?: number };
    // A fault in a predicate comes without a position.
    const offset = index === undefined ? Math.max(0, written.lastIndexOf('#')) : originOf(index);
    throw fault(offset, ...explainFault(error, language, grammar, offset >= written.trimEnd().length));
  }
  // These would be ignored, and the query would seem to match too much.
  const foreign = query.predicates.flat()[0]?.operator;
  if (!foreign) return query;
  query.delete();
  throw fault(written.indexOf(`#${foreign}`), `there is no predicate #${foreign}. There are ${PREDICATES}.`);
}

/** The texts that `#eq?` and `#any-of?` demand, where no part of the query is optional. */
function requiredTexts(written: string, query: Query): string[][] {
  const code = written.replace(/"(?:[^"\\]|\\.)*"|;.*/g, (text) => (text.startsWith('"') ? text : ''));
  const hasOptions = /[[*?]/.test(code.replace(/"(?:[^"\\]|\\.)*"|#[\w-]+\?/g, ''));
  if (query.patternCount() > 1 || hasOptions) return [];
  const tests = code.matchAll(/\(\s*#(?:eq|any-of)\?\s+@[\w.-]+((?:\s+"[\w.]+")+)\s*\)/g);
  return [...tests].map((test) => test[1]!.match(/[\w.]+/g)!);
}

function hitOf(captures: readonly QueryCapture[]): Hit {
  const named = captures.filter((capture) => !capture.name.startsWith('_'));
  const { node } = named[0] ?? captures[0]!;
  const texts: Record<string, string> = Object.create(null);
  for (const { name, node: captured } of named) {
    texts[name] = name in texts ? `${texts[name]}, ${captured.text}` : captured.text;
  }
  return {
    ...treeSitterAccess.span(node),
    captures: texts,
    printTree: () => printNode(node),
    decidingSpans() {
      const call = captures.find((capture) => isCallType(capture.node.type));
      return (call ? [call] : captures).flatMap((capture) => decidingSpans(capture.node, treeSitterAccess));
    },
  };
}

export async function compileTreeQuery(written: string, grammar: Grammar): Promise<Matcher> {
  const language = await languageFor(grammar);
  const query = buildQuery(written, language, grammar);
  const texts = requiredTexts(written, query);
  return {
    mayMatch: (text) => texts.every((options) => options.some((option) => text.includes(option))),
    scan: (text, onHit) =>
      withTree(language, text, (root) => {
        for (const { captures } of query.matches(root)) if (captures.length > 0) onHit(hitOf(captures));
        return problemIn(root);
      }),
    dispose: () => query.delete(),
  };
}
