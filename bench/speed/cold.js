// Whole processes on an empty cache, beside a cold index of the leading peer.
import { scratchFolder } from '../support/measure.js';
import { inTurns } from './cost.js';
import { indexPeerCold, Subject, SYMBOL } from './subject.js';

/** For each repository: commands, and what their output must hold. */
export const COLD_COMMANDS = {
  typeorm: {
    'outline src/metadata/ColumnMetadata.ts': /getEntityValue/,
    'find ColumnMetadata.getEntityValue': /getEntityValue\(/,
    'trace ColumnMetadata.getEntityValue --no-compiler': /\d+ calls\b/,
    [`trace ${SYMBOL}`]: /\d+ calls\b.*, exact\b/,
    'index --no-compiler': /Indexed/,
    index: /Indexed/,
  },
  django: { index: /Indexed/ },
  jellyfin: {
    'outline Emby.Server.Implementations/Library/UserDataManager.cs': /SaveUserData/,
    'trace IUserDataManager.GetUserDataDto': /\d+ calls\b/,
    index: /Indexed/,
  },
  leakcanary: { index: /Indexed/ },
  composer: { index: /Indexed/ },
  redmine: { index: /Indexed/ },
};

export function measureCold(repository, commands, codegraph) {
  const subject = new Subject(repository);
  const peerRoot = codegraph.prepare(repository, scratchFolder());
  const own = Object.entries(commands).map(([line, expected]) => [
    line,
    () => subject.runCold(line.split(' '), expected),
  ]);
  return inTurns({ peer: () => indexPeerCold(codegraph, peerRoot), ...Object.fromEntries(own) });
}
