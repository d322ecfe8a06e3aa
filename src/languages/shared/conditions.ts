/** True, false, or not known without the build's configuration. */
export type Truth = boolean | undefined;

/** What a condition of `&&`, `||`, `!` and parentheses comes to. `leaf` judges the tokens between those. */
export function truthOfTokens(tokens: readonly string[], leaf: (tokens: readonly string[]) => Truth): Truth {
  const operand = (part: readonly string[]): Truth => {
    if (part[0] === '!') return not(operand(part.slice(1)));
    return part[0] === '(' && part.at(-1) === ')' ? truthOfTokens(part.slice(1, -1), leaf) : leaf(part);
  };
  const options = splitAt('||', tokens).map((option) => {
    const parts = splitAt('&&', option).map(operand);
    return parts.includes(false) ? false : parts.includes(undefined) ? undefined : true;
  });
  return options.includes(true) ? true : options.includes(undefined) ? undefined : false;
}

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function splitAt(operator: string, tokens: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === operator && depth === 0) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}
