// Reads the cases of test/answers, and checks answers against what they expect.

export function parseAnswerCase(text: string) {
  const [repository, ...asked] = text.split(/^=== /m);
  const [, ...parts] = repository.split(/^-- (.+) --\r?\n/m);
  const steps = { commit: {}, edit: {}, delete: {} };
  for (let index = 0; index < parts.length; index += 2) {
    const [, step = 'commit', file] = parts[index].match(/^(?:(edit|delete) )?(.+)$/);
    steps[step][file] = parts[index + 1];
  }
  const questions = asked.map((block) => {
    const [command, ...expectations] = block.split('\n').filter((line) => line.trim());
    return { command: JSON.parse(command) as string[], expectations };
  });
  return { committed: steps.commit, edited: steps.edit, deleted: Object.keys(steps.delete), questions };
}

const POSITIONAL = {
  overview: 'path',
  find: 'query',
  outline: 'target',
  show: 'symbols',
  trace: 'symbol',
  impact: 'symbols',
  explore: 'question',
  search: 'query',
};

/** The library's arguments for a command line. A flag has a value, unless it starts with `--no-`. */
export function argumentsOf([tool, ...words]: string[]) {
  const args = {};
  while (words.length > 0) {
    const word = words.shift();
    const [, negated, flag] = word.match(/^--(no-)?(.+)$/) ?? [];
    const name = flag?.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()) ?? POSITIONAL[tool];
    if (name === 'symbols') args[name] = [...(args[name] ?? []), word];
    else if (flag === undefined) args[name] = word;
    else args[name] = negated ? false : valueOf(words.shift());
  }
  return args;
}

function valueOf(word: string) {
  return /^(\d+|true|false)$/.test(word) ? JSON.parse(word) : word;
}

export function holds(expectation: string, files: Record<string, string>, answer) {
  const { text, items, possible = [], mentions = [] } = answer;
  const written = expectation.slice(2);
  const firm = items
    .filter((item) => item.confidence !== 'possible' && item.possible !== true)
    .flatMap((item) => [item, ...(item.steps ?? [])]);
  switch (expectation[0]) {
    case '=':
      return firm.some(isPlace(files, written));
    case '!':
      return !firm.some(isPlace(files, written));
    case '~':
      return [...items, ...firm, ...possible, ...mentions].some(isPlace(files, written));
    case '+':
      return text.includes(written);
    case '-':
      return !text.includes(written);
    case '>':
      return isInOrder(text, written.split(', '));
    default:
      throw new Error(`The case is wrong: ${expectation}`);
  }
}

/** `written` is `file` or `file: fragment`. */
function isPlace(files: Record<string, string>, written: string) {
  const [, file, fragment] = written.match(/^(.+?)(?:: (.+))?$/);
  if (fragment === undefined) return (place) => place.file === file;
  if (!files[file].includes(fragment)) throw new Error(`The case is wrong: ${file} does not hold ${fragment}`);
  const lines = files[file].split('\n');
  return (place) => place.file === file && lines[place.line - 1]?.includes(fragment);
}

function isInOrder(text: string, parts: string[]) {
  let from = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
}
