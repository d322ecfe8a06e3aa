// The speed figures as Markdown.
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(1)} s, ${megabytes} MB`;
const times = (theirs, ours) => `${(theirs / ours).toFixed(1)} times as fast`;

function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function typeormReport({ cold, disk, warm, restart, freshness }) {
  const peer = cold.codegraphIndex;
  const beside = (own) => times(peer.seconds, own.seconds);
  const peerAnswer = `its index, then ${cold.codegraphAnswer.seconds.toFixed(1)} s`;
  const peerWarm = `${warm.codegraph} ms (${warm.codegraphCallers} ms with its unlisted \`callers\` tool)`;
  return table(
    ['On typeorm', 'Trigpoint', 'codegraph', '@ttsc/graph', 'Beside codegraph'],
    [
      ['Cold `index --no-compiler`', cost(cold.index), cost(peer), '', beside(cold.index)],
      [
        'Cold start to the first exact answer',
        cost(cold.answer),
        peerAnswer,
        cost(cold.ttscAnswer),
        beside(cold.answer),
      ],
      ['Cold `index`, every call exact', cost(cold.exactIndex), '', '', beside(cold.exactIndex)],
      ['Warm question', `${warm.trigpoint} ms`, peerWarm, `${warm.ttsc} ms`, times(warm.codegraph, warm.trigpoint)],
      ['Its freshness check', `${freshness.check} ms; a bare metadata sweep ${freshness.sweep} ms`, '', '', ''],
      ['Exact answer after a one-file edit', `${freshness.afterEdit} ms`, '', '', ''],
      ['Restart to the first exact answer', `${Math.round(restart.seconds * 1000)} ms`, '', '', ''],
      [
        'Index on disk',
        `${disk.trigpoint} MB`,
        `${disk.codegraph} MB`,
        'none',
        percent(disk.trigpoint, disk.codegraph),
      ],
    ],
  );
}

function percent(part, whole) {
  return `${Math.round((100 * part) / whole)}%`;
}

export function scaleReport({ one, ten, warm, serving, disk }) {
  return table(
    ['Ten copies of typeorm', 'Trigpoint'],
    [
      ['Cold `index --no-compiler`', `${cost(ten)}: ${(ten.seconds / one.seconds).toFixed(1)} times one copy`],
      ['Warm question', `${warm} ms, ${serving} MB`],
      ['Index on disk', `${disk} MB`],
    ],
  );
}

export function djangoReport({ index, codegraphIndex }) {
  return table(
    ['On Django', 'Trigpoint', 'codegraph', 'Beside codegraph'],
    [['Cold `index`', cost(index), cost(codegraphIndex), times(codegraphIndex.seconds, index.seconds)]],
  );
}
