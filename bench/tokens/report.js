// The results of run.js as Markdown tables.

const count = (number) => number.toLocaleString('en-US');
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function table(title, heads, rows) {
  const lines = [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return `### ${title}\n\n${lines.join('\n')}`;
}

function against(tokens, baselineTokens) {
  const percent = Math.round(100 * (1 - tokens / baselineTokens));
  if (tokens === baselineTokens) return '';
  return percent >= 0 ? `${percent}% fewer` : `${-percent}% more`;
}

function totals(questions, name) {
  const results = questions.map((question) => question.results[name]);
  return {
    right: `${results.filter(({ isRight }) => isRight).length} of ${results.length}`,
    calls: sum(results.map(({ calls }) => calls)),
    tokens: sum(results.map(({ tokens }) => tokens)),
  };
}

/** The five are a table of their own, and count in no other. */
const questionsOf = (repositories) =>
  repositories.flatMap(({ name, questions }) =>
    questions.filter(({ set }) => set !== 'five').map((question) => ({ ...question, repository: name })),
  );

function fiveTable({ contestants, repositories: [typeorm] }) {
  const five = typeorm.questions.filter(({ set }) => set === 'five');
  const cell = ({ isRight, tokens }) => `${isRight ? 'right' : 'wrong'}, ${count(tokens)}`;
  const total = ({ right, tokens, calls }) => `${right}, ${count(tokens)} in ${calls} calls`;
  return table(
    'Five questions on typeorm, one call each: verdict and tokens',
    ['', ...contestants],
    [
      ...five.map(({ text, results }) => [text, ...contestants.map((name) => cell(results[name]))]),
      ['All five', ...contestants.map((name) => total(totals(five, name)))],
      ['Tool list and instructions', ...contestants.map((name) => count(typeorm.toolLists[name]))],
    ],
  );
}

function totalsTable(title, contestants, repositories) {
  const [baseline] = contestants;
  const questions = questionsOf(repositories);
  const baselineTokens = totals(questions, baseline).tokens;
  const rows = contestants
    .filter((name) => repositories.every(({ toolLists }) => name in toolLists))
    .map((name) => {
      const { right, calls, tokens } = totals(questions, name);
      const all = tokens + sum(repositories.map(({ toolLists }) => toolLists[name]));
      const missed = questions.filter(({ results }) => !results[name].isRight);
      const mended = all + totals(missed, baseline).tokens;
      return [name, right, calls, count(tokens), count(all), against(all, baselineTokens), count(mended)];
    });
  const heads = [
    '',
    'Right',
    'Calls',
    'Tokens of answers',
    'With tool lists',
    'Against grep',
    'With grep after each miss',
  ];
  return table(title, heads, rows);
}

function groupTable(key, { contestants, repositories }) {
  const [baseline, trigpoint] = contestants;
  const questions = questionsOf(repositories);
  const rows = [...new Set(questions.map((question) => question[key]))].map((value) => {
    const group = questions.filter((question) => question[key] === value);
    const [theirs, ours] = [totals(group, baseline), totals(group, trigpoint)];
    return [value, ours.right, count(ours.tokens), count(theirs.tokens), against(ours.tokens, theirs.tokens)];
  });
  const heads = ['', `${trigpoint} right`, `${trigpoint} tokens`, `Tokens of ${baseline}`, 'Against grep'];
  return table(`By ${key}, without tool lists`, heads, rows);
}

function grepWinsTable({ contestants: [baseline, trigpoint], repositories }) {
  const rows = questionsOf(repositories).flatMap(({ repository, text, results }) => {
    const [theirs, ours] = [results[baseline], results[trigpoint]];
    const wins = theirs.isRight && (!ours.isRight || theirs.tokens < ours.tokens);
    return wins ? [[repository, text, count(theirs.tokens), count(ours.tokens) + (ours.isRight ? '' : ', wrong')]] : [];
  });
  return table(
    `The ${rows.length} questions on which grep wins`,
    ['Repository', 'Question', baseline, trigpoint],
    rows,
  );
}

export function report(results) {
  const { contestants, repositories } = results;
  const servedByAll = repositories.filter(({ toolLists }) => contestants.every((name) => name in toolLists));
  const namesOf = (list) => list.map(({ name }) => name).join(', ');
  const groups = servedByAll.length < repositories.length ? [repositories, servedByAll] : [repositories];
  return [
    `Commits: ${repositories.map(({ name, commit }) => `${name} ${commit.slice(0, 10)}`).join(', ')}.`,
    ...(repositories[0].questions.some(({ set }) => set === 'five') ? [fiveTable(results)] : []),
    ...groups.map((group) => totalsTable(`All questions on ${namesOf(group)}`, contestants, group)),
    groupTable('kind', results),
    groupTable('repository', results),
    grepWinsTable(results),
  ].join('\n\n');
}
