import path from 'node:path';
import type { CodeSymbol, Edge, Step } from '../../model/symbols.js';
import type { Framework, RepositoryState } from '../framework.js';
import { indirectUses, USUAL_NAME } from './indirect.js';
import { namesIn } from './names.js';
import { envUses } from './observer.js';
import type { EnvFindings } from './observer.js';

/** These are mostly ignored by git, so they are looked for by name beside each manifest. */
const USUAL_FILES = [
  '',
  '.local',
  '.development',
  '.development.local',
  '.production',
  '.production.local',
  '.test',
  '.test.local',
  '.staging',
].map((ending) => `.env${ending}`);

/** Environment variables: who reads each, and which `.env*` files name it. Their values are never kept. */
export const env: Framework<EnvFindings> = {
  observer: envUses,
  assemble(findings, repository) {
    const direct = [...findings].flatMap(([file, { uses }]) => uses.map((use) => ({ ...use, file })));
    const edges = [...direct, ...indirectUses(findings, repository.graph)].map(({ isInferred, ...use }): Edge => ({
      ...use,
      to: idOf(use.name),
      confidence: isInferred ? 'inferred' : 'exact',
    }));
    const namings = new Map<string, Step[]>(edges.map(({ name }) => [name, []]));
    const readNames = new Set(namings.keys());
    for (const file of envFiles(repository, [...new Set(edges.map((edge) => edge.file))])) {
      for (const { name, line, isDoubtful } of namesIn(repository.read(file) ?? '')) {
        // A line of an unquoted key looks like `Name=`, so an unusual name counts only if the code reads it.
        if (!readNames.has(name) && (isDoubtful || !USUAL_NAME.test(name))) continue;
        namings.set(name, [
          ...(namings.get(name) ?? []),
          { role: 'named in', label: path.posix.basename(file), file, line },
        ]);
      }
    }
    const firstUse = new Map(edges.toReversed().map((edge) => [edge.name, edge]));
    const symbols = [...namings].map(([name, steps]): CodeSymbol => {
      const { file, line } = firstUse.get(name) ?? steps[0]!;
      return {
        id: idOf(name),
        name,
        qualifiedName: name,
        kind: 'env',
        file,
        line,
        startLine: line,
        endLine: line,
        flags: 0,
        steps,
      };
    });
    return { symbols, edges };
  },
};

function idOf(name: string): string {
  return `env:${name}`;
}

function envFiles(repository: RepositoryState, readers: readonly string[]): string[] {
  const listed = repository.files.filter(
    (file) => file.includes('.env') && /(^|\/)\.env(\.[\w.-]+)?$/.test(file) && !repository.graph.file(file),
  );
  const packages = repository.graph.packages().map(({ folder }) => folder);
  const reading = packages.filter((folder) => readers.some((file) => file.startsWith(`${folder}/`)));
  const folders = [...new Set(['', ...listed.map((file) => path.posix.dirname(file)), ...reading])];
  const usual = folders.flatMap((folder) => USUAL_FILES.map((name) => path.posix.join(folder, name)));
  return [...new Set([...listed, ...usual.filter((file) => repository.probe(file) === 'file')])].sort();
}
