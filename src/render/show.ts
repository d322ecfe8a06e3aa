import type { CodeSymbol, Step } from '../model/symbols.js';
import type { NotFound } from '../query/resolve-symbol.js';
import type { Declaration, Shown } from '../query/show.js';
import { clipToBudget, fits, roomAfter, shareBudget } from './budget.js';
import { fitMembers } from './outline.js';
import { fitSource, numberedLines } from './source.js';
import { headingOf, labelOf, othersNotes, placeOf, renderNotFound } from './symbols.js';
import { clip, count, lines, oneLine, paragraphs, someOf } from './text.js';
import { summaryOf } from './uses.js';

const LONGEST_DOC = 1200;
const LONGEST_OVERLOAD = 500;

export function renderShown(results: readonly (Shown | NotFound)[], isComplete: boolean, budget: number): string {
  const parts = results.flatMap((result) => {
    if ('status' in result) return [(room: number) => renderNotFound(result, room)];
    return result.declarations.map((declaration, index) => {
      const facts = index === 0 ? factsOf(result, isComplete) : '';
      return (room: number) => renderDeclaration(declaration, facts, room);
    });
  });
  return paragraphs(shareBudget(budget, parts));
}

function factsOf({ found, declarations, uses, implementations, overridden }: Shown, isComplete: boolean): string {
  const labels = (symbols: readonly CodeSymbol[]) => someOf(symbols.map(labelOf), 3);
  const possible = uses && uses.uses.length > 0 ? uses.possible.length : 0;
  return lines(
    uses &&
      `${declarations.length > 1 ? `Of all ${declarations.length} declarations: ` : ''}${summaryOf(uses, isComplete)}${possible > 0 ? ` ${possible} more possible.` : ''}`,
    implementations.length > 0 && `${count(implementations.length, 'implementation')}: ${labels(implementations)}`,
    overridden.length > 0 && `Implements ${labels(overridden)}`,
    othersNotes(found),
  );
}

function renderDeclaration(declaration: Declaration, facts: string, budget: number): string {
  const { symbol, source, members } = declaration;
  const isRange =
    source !== undefined && source.lines.length !== symbol.endLine - symbol.startLine + 1 && symbol.kind !== 'file';
  const doc = isRange ? '' : clipToBudget(docOf(symbol), Math.ceil(budget / 3));
  if (!source) return lines(headOf(symbol), doc, stepsOf(declaration), facts);

  // The source holds the signature, the decorators and the overloads.
  const title = symbol.kind === 'file' ? symbol.file : `${labelOf(symbol)}  ${placeOf(symbol)}`;
  const whole = source.lines.length <= budget && lines(title, doc, facts, numberedLines(source));
  if (whole && fits(whole, budget)) return whole;
  if (members.length > 0) {
    const head = lines(
      headOf(symbol),
      doc,
      facts,
      `Its ${source.lines.length} lines exceed the budget. Members, to show one by one:`,
    );
    return lines(head, fitMembers(members, symbol.file, roomAfter(head, budget), { wayOn: 'outline lists them.' }));
  }
  const head = lines(symbol.overloads?.length && !isRange ? headOf(symbol) : title, doc, facts);
  return lines(head, fitSource(symbol.file, source, roomAfter(head, budget)));
}

function headOf(symbol: CodeSymbol): string {
  const { overloads = [], decorators = [] } = symbol;
  const marks = decorators.map((decorator) => `@${oneLine(decorator, 120)}`).join(' ');
  if (overloads.length === 0) return lines(headingOf(symbol, 2000), marks);
  return lines(
    `${labelOf(symbol)}  ${placeOf(symbol)}, ${count(overloads.length, 'overload')}:`,
    overloads.map((overload) => `  ${oneLine(overload, LONGEST_OVERLOAD)}`),
    marks,
  );
}

function docOf({ doc = '', tags = [] }: CodeSymbol): string {
  const missingTags = tags.map(({ name, text }) => `@${name} ${text}`.trim()).filter((tag) => !doc.includes(tag));
  return clip(
    lines(
      doc.split('\n').map((line) => line.trimEnd()),
      missingTags,
    ),
    LONGEST_DOC,
  );
}

function stepsOf({ symbol, requests }: Declaration): string {
  if (requests.length === 0) return lines(stepRows(symbol.steps ?? []));
  return lines(
    requests.map(({ method, framework, app, steps }) =>
      lines(`${method}, by ${framework}${app && app !== '.' ? ` in ${app}` : ''}, runs in order:`, stepRows(steps)),
    ),
  );
}

export function stepRows(steps: readonly Step[]): string[] {
  return steps.map(
    ({ role, label, file, line, conditional }, index) =>
      `  ${index + 1}. ${role} ${oneLine(label, 100)}${conditional ? ' (conditional)' : ''}  ${file}:${line}`,
  );
}
