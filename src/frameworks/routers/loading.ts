import type { Argument } from './arguments.js';
import type { Invocation, MethodCall, RouterFindings } from './observer.js';
import type { Files } from './required.js';

/** A call with each computed `require` replaced by what the files that fit it export. */
export function withFilesLoaded(
  call: RouterFindings['calls'][number],
  findings: ReadonlyMap<string, RouterFindings>,
): (MethodCall | Invocation)[] {
  const exportsOf = (files: Files): Argument[] => {
    const pattern = new RegExp(files);
    return [...findings].flatMap(([file, { exports }]) =>
      exports && file !== call.file && pattern.test(file) ? [exports.default] : [],
    );
  };
  // The loop over a folder's files is no condition.
  const conditional = call.isInLoop ? undefined : call.conditional;
  if ('loaded' in call) {
    const { loaded, ...rest } = call;
    return exportsOf(loaded).flatMap((each) =>
      each.is === 'handler' && each.handler.function ? [{ ...rest, conditional, callee: each.handler.function }] : [],
    );
  }
  if (!call.args.some(({ is }) => is === 'loaded')) return [call];
  const args = call.args.map((each): Argument =>
    each.is === 'loaded' ? { is: 'list', items: exportsOf(each.files) } : each,
  );
  return [{ ...call, conditional, args }];
}
