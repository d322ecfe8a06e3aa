// Makes a folder for each task and arm, to hand to a fresh agent. Usage: node bench/trial/prepare.js TASKS REPOS OUT
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { connectTo } from '../support/mcp.js';

if (process.argv.length !== 5) throw new Error('Usage: prepare.js TASKS REPOS OUT');
const [tasks, repos, out] = process.argv.slice(2).map((given) => path.resolve(given));
const beside = (file) => fileURLToPath(new URL(file, import.meta.url));

function writeLauncher(file, ...words) {
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  fs.writeFileSync(file, `#!/bin/sh\nexec ${quoted.join(' ')} "$@"\n`, { mode: 0o755 });
}

/** The files of one commit in a new repository, since the history may hold the fix. */
function copyOf({ repository, commit }) {
  const name = path.basename(repository);
  const root = path.join(out, 'repos', `${name}-${commit.slice(0, 7)}`);
  if (fs.existsSync(root)) return root;
  const env = { ...process.env, GIT_INDEX_FILE: `${root}.index` };
  const clone = { cwd: path.join(repos, name), env, stdio: 'inherit' };
  execFileSync('git', ['read-tree', commit], clone);
  // A partial clone may lack large files. Git names them, and writes the rest.
  spawnSync('git', ['checkout-index', '--all', `--prefix=${root}/`], clone);
  fs.rmSync(env.GIT_INDEX_FILE);
  const git = (...args) => execFileSync('git', args, { cwd: root });
  git('init', '--quiet');
  git('add', '--all', '--force');
  git('-c', 'user.name=trial', '-c', 'user.email=', 'commit', '--quiet', '--message', name);
  return root;
}

async function describeTrigpoint(command) {
  const server = await connectTo({ command, args: ['serve', path.dirname(command)] });
  const tools = (await server.listTools()).map(
    ({ name, description, inputSchema }) => `- ${name}: ${description} ${JSON.stringify(inputSchema.properties)}`,
  );
  await server.close();
  return `
You also have \`trigpoint\`. Each of its tools is a command: \`trigpoint TOOL VALUE --parameter value\`, where VALUE is the
tool's first parameter, as in \`trigpoint trace NAME --depth 2\`. A boolean is \`--tests\` or \`--no-tests\`,
and \`trigpoint TOOL --help\` lists the flags. Its instructions and tools:

${server.instructions}

${tools.join('\n')}
`;
}

const brief = (task, run, tools) => `# A task in ${task.repository}

${task.question}

Look at the repository only through \`${run} 'COMMAND'\`, which runs a shell command at its root and prints
up to 30,000 characters. Do not change the repository, and read nothing outside it. You have rg, sed, cat, ls and the like.
${tools}
Answer in under 250 words. Name files and symbols, and do not say how you found them. Hand the answer in with
\`${run} --answer 'TEXT'\`, or give \`--answer\` alone and the text on standard input.
`;

// Refuses a folder that exists, so that no run is mixed with another.
fs.mkdirSync(out);
for (const folder of ['bin', 'repos']) fs.mkdirSync(path.join(out, folder));
const trigpoint = path.join(out, 'bin', 'trigpoint');
writeLauncher(trigpoint, 'env', `TRIGPOINT_CACHE=${out}/cache`, process.execPath, beside('../../dist/cli.js'));
const arms = { a: { tools: '' }, b: { tools: await describeTrigpoint(trigpoint), bin: path.dirname(trigpoint) } };

for (const [index, task] of JSON.parse(fs.readFileSync(tasks, 'utf8')).entries()) {
  for (const [arm, { tools, bin }] of Object.entries(arms)) {
    const folder = path.join(out, `${index + 1}${arm}`);
    const setup = { root: copyOf(task), bin, instructionTokens: countTokens(tools) };
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'setup.json'), JSON.stringify(setup));
    fs.writeFileSync(path.join(folder, 'log.jsonl'), '');
    fs.writeFileSync(path.join(folder, 'task.md'), brief(task, path.join(folder, 'run'), tools));
    writeLauncher(path.join(folder, 'run'), process.execPath, beside('run.js'), folder);
  }
}
