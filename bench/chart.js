// Draws the chart of docs/benchmarks.md from the figures that `run.js --out` keeps.
// node bench/chart.js RESULTS.json > docs/benchmarks.svg
import fs from 'node:fs';

const [file] = process.argv.slice(2);
if (file === undefined) throw new Error('Usage: node bench/chart.js RESULTS.json');
const { typeorm, server, tokens } = JSON.parse(fs.readFileSync(file, 'utf8'));
if (!typeorm || !server || !tokens) throw new Error(`${file} must hold the parts typeorm, server and tokens.`);

const PANEL = { width: 420, height: 130, labelWidth: 130, barWidth: 210, rowHeight: 24 };
const COLUMNS = 2;

const seconds = (value) => `${value.toFixed(1)} s`;
const whole = (unit) => (value) => `${Math.round(value).toLocaleString('en-US')}${unit}`;

function tokensOfFive(prefix) {
  const name = tokens.contestants.find((contestant) => contestant.startsWith(prefix));
  const five = tokens.repositories[0].questions.filter(({ set }) => set === 'five');
  return five.reduce((sum, { results }) => sum + results[name].tokens, 0);
}

const { cold, warm } = server;
const panels = [
  {
    title: 'Cold index of typeorm',
    format: seconds,
    bars: {
      Trigpoint: typeorm['index --no-compiler'].seconds,
      'Trigpoint, all exact': typeorm.index.seconds,
      codegraph: typeorm.peer.seconds,
    },
  },
  {
    title: 'Cold start to the first answer',
    format: seconds,
    bars: {
      Trigpoint: cold.answer.seconds,
      codegraph: typeorm.peer.seconds + cold.codegraphAnswer.seconds,
      '@ttsc/graph': cold.ttscAnswer.seconds,
    },
  },
  {
    title: 'Warm question',
    format: whole(' ms'),
    bars: { Trigpoint: warm.trigpoint, codegraph: warm.codegraph, '@ttsc/graph': warm.ttsc },
  },
  {
    title: 'Tokens for five hard questions',
    format: whole(''),
    bars: Object.fromEntries(
      ['Trigpoint', 'codegraph', '@ttsc/graph', 'grep and read'].map((name) => [name, tokensOfFive(name)]),
    ),
  },
];

function drawPanel({ title, format, bars }, index) {
  const longest = Math.max(...Object.values(bars));
  const rows = Object.entries(bars).map(([name, value], row) => {
    const top = 14 + row * PANEL.rowHeight;
    const width = Math.max(1, Math.round((value / longest) * PANEL.barWidth));
    const colour = name.startsWith('Trigpoint') ? '#1f6feb' : '#afb8c1';
    return [
      `<text y="${top + 13}">${name}</text>`,
      `<rect x="${PANEL.labelWidth}" y="${top}" width="${width}" height="17" fill="${colour}"/>`,
      `<text x="${PANEL.labelWidth + width + 6}" y="${top + 13}">${format(value)}</text>`,
    ].join('\n');
  });
  const [left, top] = [16 + (index % COLUMNS) * PANEL.width, 28 + Math.floor(index / COLUMNS) * PANEL.height];
  return `<g transform="translate(${left} ${top})">\n<text font-weight="bold">${title}</text>\n${rows.join('\n')}\n</g>`;
}

const size = `width="${COLUMNS * PANEL.width + 16}" height="${(panels.length / COLUMNS) * PANEL.height + 24}"`;
console.log(`<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1f2328">`);
console.log(`<rect ${size} fill="#fff"/>\n${panels.map(drawPanel).join('\n')}\n</svg>`);
