// A copy of a repository with a cache of its own, and the question that the speed benchmarks ask of typeorm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { connect, copyTracked, scratchFolder, trackAll, trigpointCommand } from '../support/measure.js';
import { costOfCommand } from './cost.js';

export const SYMBOL = 'QueryRunner.release';
export const SYMBOL_FILE = 'src/query-runner/QueryRunner.ts';
export const CALLER_FILE = 'src/entity-manager/EntityManager.ts';

export function remove(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
}

export class Subject {
  /** `fill` writes the files, by default those that `repository` tracks. */
  constructor(repository, fill = (root) => copyTracked(repository, root)) {
    const scratch = scratchFolder();
    this.root = path.join(scratch, 'repository');
    this.cache = path.join(scratch, 'cache');
    fill(this.root);
    trackAll(this.root);
  }

  /** A whole process on an empty cache. Its output must match `expected`, and tell of nothing that was left for later. */
  async runCold(args, expected = /./) {
    remove(this.cache);
    const { output, ...cost } = await costOfCommand(trigpointCommand([...args, '--root', this.root], this.cache));
    assert.match(output, expected);
    assert.doesNotMatch(output, /Ask again|compiler failed/);
    return cost;
  }

  indexCold(...flags) {
    return this.runCold(['index', ...flags]);
  }

  connect(...flags) {
    return connect(this.root, this.cache, flags);
  }
}

/** Fails unless the answer is complete and every call in it is exact. */
export async function askExactly(server, args = {}) {
  const text = await server.ask('trace', { symbol: SYMBOL, ...args });
  assert.match(text, /\d+ calls\b.*, exact\b/);
  assert.doesNotMatch(text, /Ask again|compiler failed/);
  return text;
}

/** A cold index of the leading peer, in a copy that `peer.prepare` made. */
export function indexPeerCold(peer, root) {
  remove(peer.indexFolder(root));
  return costOfCommand(peer.indexCommand(root));
}
