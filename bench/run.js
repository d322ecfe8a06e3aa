// Measures Trigpoint beside its peers, and prints the tables of docs/benchmarks.md.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { COLD_COMMANDS, measureCold } from './speed/cold.js';
import { coldReport, scaleReport, serverReport } from './speed/report.js';
import { measureScale } from './speed/scale.js';
import { measureServer } from './speed/server.js';
import { Codegraph, TtscGraph } from './support/peers.js';
import { measureTokens, report as tokensReport } from './tokens/run.js';

const USAGE = `Usage: node bench/run.js --repos DIR --peers DIR [--node22 FILE] [--only PARTS] [--work DIR] [--out FILE]
  --repos   holds clones named typeorm, hono, gin, flask, django, jellyfin, leakcanary, composer and redmine
  --peers   where the peers are installed: see bench/support/peers.js
  --node22  Node 22 or later, for @ttsc/graph; by default this one
  --only    a comma list of server, scale, tokens, and the repositories of bench/speed/cold.js
  --work    keeps the token benchmark's indexes for the next run
  --out     keeps the figures as JSON, from which bench/chart.js draws`;

const names = ['repos', 'peers', 'node22', 'only', 'work', 'out'];
const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });

const clone = (name) => path.resolve(values.repos, name);
const peers = () => ({ codegraph: new Codegraph(values.peers), ttsc: new TtscGraph(values.peers, values.node22) });

const coldPart = (name) => ({
  measure: () => measureCold(clone(name), COLD_COMMANDS[name], new Codegraph(values.peers)),
  report: (figures) => coldReport(name, figures),
});

const PARTS = {
  ...Object.fromEntries(Object.keys(COLD_COMMANDS).map((name) => [name, coldPart(name)])),
  server: { measure: () => measureServer(clone('typeorm'), peers()), report: serverReport },
  scale: { measure: () => measureScale(clone('typeorm')), report: scaleReport },
  tokens: { measure: () => measureTokens(values), report: tokensReport },
};

const chosen = values.only?.split(',') ?? Object.keys(PARTS);
if (values.repos === undefined || values.peers === undefined || !chosen.every((name) => name in PARTS)) {
  console.error(USAGE);
  process.exit(2);
}

// Parts that are measured one at a time add up in one file.
const results =
  values.out !== undefined && fs.existsSync(values.out) ? JSON.parse(fs.readFileSync(values.out, 'utf8')) : {};
for (const name of chosen) {
  results[name] = await PARTS[name].measure();
  console.log(`${PARTS[name].report(results[name])}\n`);
  if (values.out !== undefined) fs.writeFileSync(values.out, JSON.stringify(results, undefined, 2));
}
