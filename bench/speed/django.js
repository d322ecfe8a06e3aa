// A cold index of Django, beside the leading peer.
import { scratchFolder } from '../support/measure.js';
import { inTurns } from './cost.js';
import { indexPeerCold, Subject } from './subject.js';

export function measureDjango(repository, { codegraph }) {
  const subject = new Subject(repository);
  const peerRoot = codegraph.prepare(repository, scratchFolder());
  return inTurns({ codegraphIndex: () => indexPeerCold(codegraph, peerRoot), index: () => subject.indexCold() });
}
