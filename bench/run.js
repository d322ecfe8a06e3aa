// Measures Trigpoint beside its peers, and prints the tables of docs/benchmarks.md.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { measureDjango } from './speed/django.js';
import { djangoReport, scaleReport, typeormReport } from './speed/report.js';
import { measureScale } from './speed/scale.js';
import { measureTypeorm } from './speed/typeorm.js';
import { Codegraph, TtscGraph } from './support/peers.js';
import { measureTokens, report as tokensReport } from './tokens/run.js';

const USAGE = `Usage: node bench/run.js --repos DIR --peers DIR [--node22 FILE] [--only PARTS] [--work DIR] [--out FILE]
  --repos   holds clones named typeorm, hono, gin, flask and django
  --peers   where the peers are installed: see bench/support/peers.js
  --node22  Node 22 or later, for @ttsc/graph; by default this one
  --only    a comma list of typeorm, scale, django and tokens
  --work    keeps the token benchmark's indexes for the next run
  --out     keeps the figures as JSON, from which bench/chart.js draws`;

const names = ['repos', 'peers', 'node22', 'only', 'work', 'out'];
const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });

const clone = (name) => path.resolve(values.repos, name);
const peers = () => ({ codegraph: new Codegraph(values.peers), ttsc: new TtscGraph(values.peers, values.node22) });

const PARTS = {
  typeorm: { measure: () => measureTypeorm(clone('typeorm'), peers()), report: typeormReport },
  scale: { measure: () => measureScale(clone('typeorm')), report: scaleReport },
  django: { measure: () => measureDjango(clone('django'), peers()), report: djangoReport },
  tokens: { measure: () => measureTokens(values), report: tokensReport },
};

const chosen = values.only?.split(',') ?? Object.keys(PARTS);
if (values.repos === undefined || values.peers === undefined || !chosen.every((name) => name in PARTS)) {
  console.error(USAGE);
  process.exit(2);
}

const results = {};
for (const name of chosen) {
  results[name] = await PARTS[name].measure();
  console.log(`${PARTS[name].report(results[name])}\n`);
  if (values.out !== undefined) fs.writeFileSync(values.out, JSON.stringify(results, undefined, 2));
}
