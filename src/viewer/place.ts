/** Where the user is. It is the page's URL fragment, and the query of its request for a scene. */
export interface Place {
  /** A folder, a file, or a symbol by any of its names. The empty string is the root. */
  at: string;
  /** `symbols`: the best-ranked symbols of a folder. `requests`: its routes. `changes`: what uncommitted changes reach. */
  view?: (typeof VIEWS)[number];
  /** The far end of a call path. */
  to?: string;
  /** The line of source to mark and scroll to, and the column of a name in it. */
  line?: number;
  col?: number;
  /** Nodes that are expanded in place. */
  open: string[];
  /** The most nodes to draw, in all or in each band, where the user has asked for more. */
  limit?: number;
  tests: boolean;
  /** Kinds that are left out. */
  hide: string[];
  /** Without it, each scene has the layout that suits it. */
  layout?: Layout;
}

export type Layout = 'flat' | '3d';

const VIEWS = ['symbols', 'requests', 'changes'] as const;

export const MOST_NODES = 1200;
const MOST_OPEN = 50;

function oneOf<const Choice extends string>(value: string | null, choices: readonly Choice[]): Choice | undefined {
  return choices.find((choice) => choice === value);
}

function positive(value: string | null, most = Infinity): number | undefined {
  return value !== null && /^[1-9]\d*$/.test(value) ? Math.min(Number(value), most) : undefined;
}

export function parsePlace(query: string): Place {
  const fields = new URLSearchParams(query);
  return {
    at: fields.get('at') ?? '',
    view: oneOf(fields.get('view'), VIEWS),
    to: fields.get('to') || undefined,
    line: positive(fields.get('line')),
    col: positive(fields.get('col')),
    open: fields.getAll('open').slice(-MOST_OPEN),
    limit: positive(fields.get('limit'), MOST_NODES),
    tests: fields.get('tests') === 'true',
    hide: fields.getAll('hide'),
    layout: oneOf(fields.get('layout'), ['flat', '3d']),
  };
}

export function formatPlace(place: Partial<Place>): string {
  const fields = Object.entries(place).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return new URLSearchParams(fields).toString().replaceAll('%2F', '/');
}
