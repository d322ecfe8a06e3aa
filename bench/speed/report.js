// The speed figures as Markdown.
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes} MB`;
const times = (theirs, ours) => `${(theirs / ours).toFixed(1)} times as fast`;

function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function coldReport(name, { peer, ...own }) {
  const rows = Object.entries(own).map(([line, it]) => [`\`${line}\``, cost(it), times(peer.seconds, it.seconds)]);
  return table([`On ${name}, from an empty cache`, 'Trigpoint', `Beside \`codegraph init\`, ${cost(peer)}`], rows);
}

export function serverReport({ cold, disk, warm, restart, freshness }) {
  const peerAnswer = `its index, then ${cold.codegraphAnswer.seconds.toFixed(1)} s`;
  const peerWarm = `${warm.codegraph} ms (${warm.codegraphCallers} ms with its unlisted \`callers\` tool)`;
  return table(
    ['A server on typeorm', 'Trigpoint', 'codegraph', '@ttsc/graph', 'Beside codegraph'],
    [
      ['Cold start to the first exact answer', cost(cold.answer), peerAnswer, cost(cold.ttscAnswer), ''],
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

export function scaleReport({ one, ten, outline, trace, warm, serving, disk }) {
  return table(
    ['Ten copies of typeorm', 'Trigpoint'],
    [
      ['First `outline` of a file', cost(outline)],
      ['First exact `trace`', cost(trace)],
      ['Cold `index --no-compiler`', `${cost(ten)}: ${(ten.seconds / one.seconds).toFixed(1)} times one copy`],
      ['Warm question', `${warm} ms, ${serving} MB`],
      ['Index on disk', `${disk} MB`],
    ],
  );
}
