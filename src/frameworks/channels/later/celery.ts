import type { ResolvedFile } from '../../../resolve/index.js';
import { evaluate } from '../../values/evaluate.js';
import { moduleScope, scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { argumentOf, declarationOf, flattened, libraryNameOf, textOf } from '../../values/value.js';
import type { Definition, Value } from '../../values/value.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Receiver, Sender } from '../channel.js';
import { deliveries } from './deliveries.js';

/** A signature counts where it is made: the chains and groups that send it no longer tell which task it is. */
const SENDS = /^(?:(?:delay|apply_async)(?:_on_commit)?|apply|si?|signature|subtask|(?:star)?map|chunks|send_task)$/;
const TASK = /^celery\.(?:.*\.)?(?:shared_task|task)(?:\.\(\))?$/;
const BY_NAME = /^celery\.(?:.*\.)?(?:send_task|signature)$/;

/** The key is the id of a task's function, or the name that it is registered by. */
export const celery: Channel = {
  name: 'celery',
  family: 'python',
  onlyLinks: true,
  hop: 'job',
  read: (file) => ({ senders: readCalls(file, ({ name }) => SENDS.test(name), sentAt), receivers: tasksIn(file) }),
  connect: (ends, { graph }) => deliveries(ends, graph),
};

function sentAt({ call, owner, scope, statement }: CallSite): Sender[] {
  const name = BY_NAME.test(libraryNameOf(call.callee)) ? argumentOf(call, 'name', 0) : undefined;
  const tasks = flattened([owner]).flatMap((task) =>
    task.is === 'function' && taskMarkerOf(task, scope) ? [task.file.symbolAt(task.id)] : [],
  );
  return (name ? [textOf(name)] : tasks).map((key) => ({ key, at: edgePlaceOf(scope.file, statement) }));
}

function tasksIn(file: ResolvedFile): Receiver[] {
  return file.facts.declarations.flatMap(({ kind, name, decorators }, id) => {
    if (kind !== 'function' || !decorators?.some((each) => /^[\w.]*task\b/.test(each))) return [];
    const marker = taskMarkerOf({ is: 'function', file, id }, moduleScope(file));
    if (!marker) return [];
    const given = marker.is === 'call' ? argumentOf(marker, 'name') : undefined;
    const symbol = file.symbolAt(id);
    const names = given ? [textOf(given)] : moduleNamesOf(file.path).map((module) => `${module}.${name}`);
    return [symbol, ...names].map((key) => ({ key, step: stepTo(symbol, file.path) }));
  });
}

function taskMarkerOf(task: Definition, scope: Scope): Value | undefined {
  const around = scopeIn(task.file, task.closure, scope);
  const markers = (declarationOf(task).markers ?? []).map((marker) => evaluate(marker, around));
  return markers.find((marker) => TASK.test(libraryNameOf(marker)));
}

/** What a module is called, for each folder that a worker may be started in. */
function moduleNamesOf(path: string): string[] {
  const parts = path.replace(/(?:\/__init__)?\.py$/, '').split('/');
  return parts.map((_, start) => parts.slice(start).join('.'));
}
