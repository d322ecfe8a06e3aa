/** What runs for a request, or sets a config key, in order. */
import type { RouteMatch } from '../../model/graph.js';
import type { Step } from '../../model/symbols.js';
import { lines, oneLine } from '../text.js';

/** The last `most` of them, which keep their numbers. */
export function stepRows(steps: readonly Step[], most = Infinity): string[] {
  const rows = steps.map(
    ({ role, label, file, line, conditional }, index) =>
      `  ${index + 1}. ${role} ${oneLine(label, 100)}${conditional ? ' (conditional)' : ''}  ${file}:${line}`,
  );
  return rows.length > most + 1 ? ['  …', ...rows.slice(-most)] : rows;
}

export function requestSteps({ method, framework, app, steps }: Omit<RouteMatch, 'route'>): string {
  return lines(`${method}, by ${framework}${app && app !== '.' ? ` in ${app}` : ''}, runs in order:`, stepRows(steps));
}
