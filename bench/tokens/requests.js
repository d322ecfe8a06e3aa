// How each product is asked each kind of question: its best tool, with its own budgets.
// The peers' limits on the length of a list are raised, since they have no way to ask for the rest.

/** Trigpoint's `[tool, arguments]`. */
export function trigpointRequest({ kind, text, symbol, file, to, query, path, depth, outsideTests }) {
  const tests = outsideTests ? { tests: false } : {};
  const trace = (direction) => ['trace', { symbol, direction, depth, ...tests }];
  return {
    definition: ['find', { query: symbol }],
    signature: ['show', { symbols: [symbol], body: false }],
    source: ['show', { symbols: [symbol] }],
    outline: ['outline', { target: file }],
    callers: trace('callers'),
    callees: trace('callees'),
    references: trace('references'),
    writes: trace('writes'),
    implementations: trace('implementations'),
    importers: trace('importers'),
    env: trace('references'),
    handler: trace('callees'),
    requesters: trace('callers'),
    path: ['trace', { symbol, to }],
    impact: ['impact', { symbols: [symbol] }],
    route: symbol ? ['show', { symbols: [symbol] }] : ['find', { query: '', kind: 'route', path }],
    config: ['show', { symbols: [symbol] }],
    overview: ['overview', {}],
    explore: ['explore', { question: text }],
    search: ['search', { query, path }],
  }[kind];
}

/** As it is installed, codegraph lists one tool, which takes a question, or the two ends of a flow. */
export function codegraphRequest({ kind, text, symbol, to }) {
  const query = kind === 'path' ? `${symbol} ${to}` : text;
  return ['codegraph_explore', { query }];
}

export const CODEGRAPH_TOOLS = ['explore', 'node', 'search', 'callers', 'callees', 'impact', 'files'];

/** With its unlisted tools switched on, which give shorter answers. */
export function codegraphAllToolsRequest(question) {
  const { kind, symbol, file, expected } = question;
  // It lists overloads without their signatures, unless it is asked for the code.
  const isOverloaded = Object.values(expected).flat().length > 1;
  const narrow = {
    definition: ['codegraph_node', { symbol }],
    signature: ['codegraph_node', { symbol, includeCode: isOverloaded }],
    source: ['codegraph_node', { symbol, includeCode: true }],
    outline: ['codegraph_node', { file, symbolsOnly: true }],
    callers: ['codegraph_callers', { symbol, limit: 100 }],
    callees: ['codegraph_callees', { symbol, limit: 100 }],
    importers: ['codegraph_node', { file: file ?? symbol, symbolsOnly: true }],
    impact: ['codegraph_impact', { symbol }],
  };
  return narrow[kind] ?? codegraphRequest(question);
}

export function ttscRequest({ kind, text, symbol, file, to }) {
  const trace = (direction, rest) => ({ type: 'trace', from: symbol, direction, maxDepth: 1, maxNodes: 1000, ...rest });
  const details = { type: 'details', handles: [symbol ?? file], memberLimit: 1000 };
  const request = {
    definition: { type: 'lookup', query: symbol },
    signature: details,
    source: details,
    outline: details,
    callers: trace('reverse', { focus: 'execution' }),
    callees: trace('forward', { focus: 'execution' }),
    references: trace('reverse'),
    writes: trace('reverse', { focus: 'execution' }),
    implementations: trace('reverse', { focus: 'types', maxDepth: 2 }),
    importers: trace('reverse'),
    path: { type: 'trace', from: symbol, to },
    impact: trace('impact', { maxDepth: 2 }),
    overview: { type: 'overview' },
    explore: { type: 'tour', query: text },
  }[kind] ?? { type: 'lookup', query: text };
  return ['inspect_typescript_graph', { question: text, draft: request.type, review: 'ok', request }];
}
