/** What runs for a request, or sets a config key, in order. */
import type { RouteMatch } from '../../model/graph.js';
import type { Step } from '../../model/symbols.js';
import { lines, oneLine } from '../text.js';

export function stepRows(steps: readonly Step[]): string[] {
  return steps.map(
    ({ role, label, file, line, conditional }, index) =>
      `  ${index + 1}. ${role} ${oneLine(label, 100)}${conditional ? ' (conditional)' : ''}  ${file}:${line}`,
  );
}

export function requestSteps({ method, framework, app, steps }: Omit<RouteMatch, 'route'>): string {
  return lines(`${method}, by ${framework}${app && app !== '.' ? ` in ${app}` : ''}, runs in order:`, stepRows(steps));
}
