// Laravel is set up by chains of calls, whose arguments name classes, middleware and files.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { extentOf } from '../../routes/handlers.js';
import { externalBases } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { calledMethod, calledName, declarationOf, flattened, labelOf, lastName, textOf } from '../../values/value.js';
import type { Call, Place, Value } from '../../values/value.js';
import type { Controller, Named } from './findings.js';

export interface Link {
  method: string;
  call: Call;
}

/** The calls of `start->a()->b()` in their order, and what they start at. */
export function chainOf(last: Call): { start: Value; links: Link[] } {
  const links: Link[] = [];
  let start: Value = last;
  // The name of a function or of a class that is made has no method in it.
  while (start.is === 'call' && start.made && !/^[^.]+$|\.\p{Lu}\w*$/u.test(calledName(start))) {
    const called = calledMethod(start);
    if (!called) break;
    links.unshift({ method: called.name, call: start });
    start = called.owner;
  }
  return { start, links };
}

export function textsIn(values: readonly (Value | undefined)[]): string[] {
  return flattened(values).map(textOf);
}

export function pairsIn(value: Value | undefined): [key: Value, value: Value][] {
  return value?.is === 'dictionary' ? value.pairs.map(([key, read]) => [key, read()]) : [];
}

export function controllerOf(value: Value): Controller {
  if (value.is === 'class') return { id: value.file.symbolAt(value.id) };
  const type = value.is === 'text' ? value.parts?.find(({ is }) => is === 'class') : undefined;
  if (type) return controllerOf(type);
  return { name: value.is === 'external' ? `\\${value.name.replaceAll('.', '\\')}` : textOf(value) };
}

export function middlewareIn(values: readonly (Value | undefined)[], at: Place, scope: Scope): Named[] {
  return flattened(values).map((value) => ({
    ...middlewareOf(value, scope),
    file: at.file,
    line: at.line,
    conditional: value.conditional,
  }));
}

function middlewareOf(value: Value, scope: Scope): Omit<Named, 'file' | 'line'> {
  if (value.is === 'lambda') return { name: '', label: labelOf(value), inline: extentOf(value) };
  // `Throttle::class . ':5'` and `Throttle::using('5')`.
  const made = value.via ?? (value.is === 'call' ? value : undefined);
  const type = firstPartOf(made ? (calledMethod(made)?.owner ?? made.callee) : value);
  if (type.is !== 'class' && (type.is !== 'external' || !/^\p{Lu}/u.test(lastName(type.name)))) {
    const label = value.is === 'text' ? value.text.replace(/^.*\\/, '') : labelOf(value);
    return { name: label.split(':')[0]!, label };
  }
  const name = type.is === 'external' ? lastName(type.name) : declarationOf(type).name;
  const parameters = made
    ? `:${textsIn(made.args).join()}`
    : value.is === 'text'
      ? value.text.replace(UNKNOWN_TEXT, '')
      : '';
  const label = name + parameters.replace(/:$/, '');
  if (type.is !== 'class') return { name, label };
  return { name, label, type: type.file.symbolAt(type.id), bases: externalBases(type, scope).map(lastName) };
}

function firstPartOf(value: Value): Value {
  return value.is === 'text' && value.parts?.[0] ? firstPartOf(value.parts[0]) : value;
}
