// Scores an export's call edges against a compiler's (see README.md), and exits 1 below the given percentages.
// Usage: node score.js TRUTH.jsonl EXPORT.jsonl [--precision P] [--recall R] [--list]
import { parseArgs } from 'node:util';
import { firmCallsByFile, hits, readRecords } from './graph.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    precision: { type: 'string', default: '0' },
    recall: { type: 'string', default: '0' },
    list: { type: 'boolean' },
  },
});
if (positionals.length !== 2) {
  console.error('Usage: node score.js TRUTH.jsonl EXPORT.jsonl [--precision P] [--recall R] [--list]');
  process.exit(2);
}

const siteKey = (file, line, name) => `${file}:${line} ${name}`;

/** Calls of one name on one line cannot be told apart, so they form one site. */
function readSites(file) {
  const sites = new Map();
  for (const row of readRecords(file)) {
    const key = siteKey(row.file, row.line, row.name);
    const twin = sites.get(key);
    const merged = twin && {
      ...twin,
      targets: [...twin.targets, ...row.targets],
      counted: twin.counted || row.counted,
    };
    sites.set(key, merged ?? row);
  }
  return sites;
}

const sites = readSites(positionals[0]);
const calls = firmCallsByFile(readRecords(positionals[1]));

/** The edges at a site. Some tools place a call on the line where its expression starts, not that of its name. */
function linksAt(site) {
  const named = (calls.get(site.file) ?? []).filter((call) => call.name === site.name);
  const onLine = named.filter((call) => call.line === site.line);
  if (onLine.length > 0 || sites.has(siteKey(site.file, site.from, site.name))) return onLine;
  return named.filter((call) => call.line === site.from);
}

const all = { sites: 0, found: 0, linked: 0, right: 0 };
const members = { ...all };
for (const [key, site] of sites) {
  // A call of a local or a parameter is not judged: following it to the function it holds is fair.
  if (!site.counted && site.targets.length > 0) continue;
  const links = linksAt(site);
  const right = links.filter((call) => site.targets.some((place) => hits(call, place)));
  for (const counts of site.member ? [all, members] : [all]) {
    counts.sites += Number(site.counted);
    counts.found += Number(site.counted && right.length > 0);
    counts.linked += links.length;
    counts.right += right.length;
  }
  if (values.list && right.length < links.length) console.log(`wrong  ${key}`);
  else if (values.list && site.counted && right.length === 0) console.log(`missed ${key}`);
}

const percent = (part, whole) => (whole === 0 ? 0 : (100 * part) / whole);
const precision = (counts) => percent(counts.right, counts.linked);
const recall = (counts) => percent(counts.found, counts.sites);
const summary = (counts) =>
  `precision ${precision(counts).toFixed(1)}%, recall ${recall(counts).toFixed(1)}% of ${counts.sites}`;

console.log(`${summary(all)} calls; member calls: ${summary(members)}`);
const passes = all.sites > 0 && precision(all) >= Number(values.precision) && recall(all) >= Number(values.recall);
process.exitCode = passes ? 0 : 1;
