import { UsageError } from '../model/errors.js';
import { quote } from '../tools/arguments.js';

/** The error for a name that is none of the choices. */
export function unknownChoice(what: string, name: string, choices: readonly string[]): UsageError {
  return new UsageError(`Unknown ${what} ${quote(name)}. Choose from: ${choices.join(', ')}.`);
}

export function chooseByName<Choice extends { name: string }>(
  what: string,
  name: string,
  choices: readonly Choice[],
): Choice {
  const chosen = choices.find((choice) => choice.name === name);
  if (chosen !== undefined) return chosen;
  const names = choices.map((choice) => choice.name);
  throw unknownChoice(what, name, names);
}
