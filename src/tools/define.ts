import type {
  Answer,
  Item,
  MentionItem,
  PlaceItem,
  SymbolItem,
  ToolArguments,
  ToolItems,
  ToolName,
} from '../model/api.js';
import { Failure, UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import type { Project, WorkOptions } from '../model/project.js';
import type { CodeSymbol } from '../model/symbols.js';
import type { Mention } from '../query/completeness/mentions.js';
import type { Place } from '../query/places.js';
import type { NotFound } from '../query/naming/resolve-symbol.js';
import { clipToBudget, DEFAULT_BUDGET, roomAfter } from '../render/budget.js';
import { renderNotFound } from '../render/parts/not-found.js';
import { notesWithin } from '../render/parts/notes.js';
import { paragraphs } from '../render/text.js';
import { abbreviateArguments, checkArguments, describeIgnored, describeStray, strayArguments } from './arguments.js';
import type { ParameterTable } from './arguments.js';
import type { ParameterSchema, Tool } from './tool.js';

/** Clients drop the connection at about 10 MB. */
const LARGEST_BUDGET = 1_000_000;

/** An answer before it is fitted to the budget. */
export interface Draft<Entry> {
  /** The text without the notes, in at most `budget` tokens. What goes over is cut off, and the cut marked. */
  render(budget: number): string;
  items: Entry[];
  /** For a list that is paged item by item: how many of them the caller has skipped. */
  offset?: number;
  possible?: PlaceItem[];
  mentions?: MentionItem[];
  complete?: boolean;
  /** Printed under the text. */
  notes: readonly string[];
  /** Notes that the text already holds in its own words. */
  said?: readonly string[];
}

type SchemaOf<Value> = [Value] extends [string]
  ? ParameterSchema & { type: 'string'; enum?: readonly Value[] }
  : ParameterSchema & { type: [Value] extends [number] ? 'integer' : [Value] extends [boolean] ? 'boolean' : 'array' };

type Given<Name extends ToolName> = Required<Omit<ToolArguments[Name], 'budget'>>;

/** A tool's parameters and items must be those that the public types give for its name. */
interface ToolDefinition<Name extends ToolName, Needed extends keyof Given<Name>> {
  name: Name;
  description: string;
  /** Without `budget`, which every tool gets. */
  parameters: { [Parameter in keyof Given<Name>]: SchemaOf<Given<Name>[Parameter]> };
  required: readonly Needed[];
  defaultBudget?: number;
  answer(
    project: Project,
    args: Partial<Given<Name>> & Pick<Given<Name>, Needed> & { budget: number },
    options?: WorkOptions,
  ): Promise<Draft<ToolItems[NoInfer<Name>]>>;
}

/** Makes a tool that checks its arguments and keeps its budget. */
export function defineTool<Name extends ToolName, Needed extends keyof Given<Name> & string = never>(
  definition: ToolDefinition<Name, Needed>,
): Tool {
  const { name, description, required, defaultBudget = DEFAULT_BUDGET } = definition;
  const own = definition.parameters as ParameterTable;
  const parameters: ParameterTable = { ...own, budget: { type: 'integer' } };
  return {
    name,
    description,
    parameters,
    required,
    async run(project, given, options) {
      const budget = budgetOf(given, defaultBudget);
      try {
        const args = checkArguments(own, required, given) as Given<Name>;
        const strays = strayArguments(given, Object.keys(parameters));
        // Without the misspelt argument, the answer would be to another question.
        const misspelt = strays.filter(({ meant }) => meant !== undefined);
        if (misspelt.length > 0) throw new UsageError(misspelt.map(describeStray).join(' '));
        const draft = await definition.answer(project, { ...args, budget }, options);
        const ignored = strays.map(describeIgnored);
        return finish({ ...draft, notes: [...draft.notes, ...ignored] }, budget);
      } catch (error) {
        throw withinBudget(error, given, budget);
      }
    },
  };
}

export function budgetOf(given: Readonly<Record<string, unknown>>, usual = DEFAULT_BUDGET): number {
  const { budget = usual } = checkArguments({ budget: { type: 'integer', minimum: 1 } }, [], given);
  return Math.min(budget, LARGEST_BUDGET);
}

/** The same error, with a message that keeps the budget of the call. */
export function withinBudget(error: unknown, given: Readonly<Record<string, unknown>>, budget: number): unknown {
  if (error instanceof UsageError || error instanceof Failure) {
    error.message = clipToBudget(abbreviateArguments(error.message, given), budget);
  }
  return error;
}

function finish(draft: Draft<Item>, budget: number): Answer {
  const { render, items, offset, possible, mentions, complete, notes: allNotes, said = [] } = draft;
  const notes = [...new Set(allNotes)];
  const footer = notesWithin(notes, Math.ceil(budget / 3));
  const room = Math.max(1, roomAfter(footer, budget));
  const text = paragraphs(clipToBudget(render(room), room), footer);
  return {
    text: clipToBudget(text, budget),
    items: items.slice(offset),
    total: items.length,
    ...(possible && { possible }),
    ...(mentions && { mentions }),
    ...(complete !== undefined && { complete }),
    notes: [...said, ...notes],
  };
}

/** Drafts an answer on the current graph. `render` runs later, so it must not touch the graph. */
export async function askFor<Entry>(
  project: Project,
  question: (graph: Graph) => Draft<Entry>,
  options?: WorkOptions,
): Promise<Draft<Entry>> {
  const { result, notes } = await project.ask(question, options);
  return { ...result, notes: [...notes, ...result.notes] };
}

export function symbolItem(symbol: CodeSymbol): SymbolItem {
  const { id, name, qualifiedName, kind, file, line, startLine, endLine, signature, value, steps } = symbol;
  return { id, name, qualifiedName, kind, file, line, startLine, endLine, signature, value, steps };
}

export function placeItem({ file, line, col, name, kind, confidence, from, to, hop, category }: Place): PlaceItem {
  return { file, line, col, name, kind, confidence, from: from.id, to, ...(hop && { hop }), test: category === 'test' };
}

export function mentionItem({ file, line, col, name, why, likely }: Mention): MentionItem {
  return { file, line, col, name, why, likely };
}

/** Says in the notes what became of a name, for readers of the items, who do not see the text. */
export function notFoundNote(outcome: NotFound): string {
  return renderNotFound(outcome, DEFAULT_BUDGET);
}

/** The ordinary answer to a name that means several symbols, or none. */
export function notFoundDraft(outcome: NotFound, notes: readonly string[], offset = 0): Draft<never> {
  return {
    render: (budget) => renderNotFound(outcome, budget, offset),
    items: [],
    mentions: outcome.status === 'unknown' ? outcome.mentions.map(mentionItem) : undefined,
    notes,
    said: [notFoundNote(outcome)],
  };
}
