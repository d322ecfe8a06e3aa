import type { Reference } from '../../../model/facts.js';
import type { TermOf } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { annotationsOf, annotationsOn } from '../../routes/by-annotations/annotations.js';
import { codeOfHandler, handlerStep } from '../../routes/handlers.js';
import { importsAny } from '../../shared/packages.js';
import { evaluate } from '../../values/evaluate.js';
import { constructorOf, methodsOf } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { calledName, entryOf, flattened, signatureOf, textOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Sender } from '../channel.js';
import { deliveries, eventsOfAnonymous } from './deliveries.js';
import type { Subscriber } from './deliveries.js';

const BULL = /^bull(?:mq)?(?:\.|$)/;
const NEST = { annotations: /^@nestjs\/bull(?:mq)?(?:\.|$)/ };
const ADDS = new Set(['add', 'addBulk', 'upsertJobScheduler']);

/** The key is the queue's name. In Bull a processor may take only the jobs of one name, or with `''`, those without. */
type Job = Sender & { job: string };
type Processor = Subscriber & { job?: string };

/** BullMQ and Bull, by themselves or in NestJS. */
export const bull: Channel<Job, Processor> = {
  name: 'bull',
  family: 'typescript',
  makes: eventsOfAnonymous,
  hop: 'job',
  read(file) {
    const isOfBull = ({ term }: Reference): boolean =>
      BULL.test(file.libraryTypeOf((file.facts.terms[term] as TermOf<'call'>)[1]));
    const importsBull = importsAny(file, BULL);
    const mayProcess = ({ name }: Reference): boolean => name === 'process' || (importsBull && name.endsWith('Worker'));
    return {
      senders: readCalls(file, (call) => ADDS.has(call.name) && isOfBull(call), jobsAt),
      receivers: [
        ...readCalls(file, (call) => mayProcess(call) && isOfBull(call), processorsAt),
        ...(importsAny(file, NEST.annotations) ? processorClassesIn(file) : []),
      ],
    };
  },
  connect: (ends, { graph }) =>
    deliveries(ends, graph, { accepts: ({ job = '*' }, sender) => job === '*' || job === sender.job }),
};

function jobsAt(site: CallSite): Job[] {
  const { call, name, owner, scope, statement } = site;
  const at = edgePlaceOf(scope.file, statement);
  const given = flattened([call.args[0]]);
  if (calledName(owner).endsWith('.FlowProducer')) return queuesOfFlows(given).map((key) => ({ key, job: '', at }));
  const jobs = name === 'addBulk' ? given.map((each) => entryOf(each, 'name')) : [call.args[0]];
  const names = new Set([...jobs, ...(jobs.length === 0 ? [undefined] : [])].map(jobNameOf));
  return [...names].map((job) => ({ key: queueAt(site), job, at }));
}

function jobNameOf(value: Value | undefined): string {
  return value?.is === 'text' ? value.text : '';
}

function queuesOfFlows(flows: readonly Value[], depth = 0): string[] {
  return flows.flatMap((flow) => [
    textOf(entryOf(flow, 'queueName') ?? UNKNOWN),
    // A flow may be built by a function that calls itself.
    ...(depth < 8 ? queuesOfFlows(flattened([entryOf(flow, 'children')]), depth + 1) : []),
  ]);
}

/** The name of the queue that a method is called on. */
function queueAt({ owner, scope, statement }: CallSite): string {
  if (owner?.is === 'call' && owner.made && BULL.test(calledName(owner))) return textOf(owner.args[0] ?? UNKNOWN);
  const field = scope.file.expression(statement.term).asCall()?.callee.asMember()?.owner.asMember();
  const holder = field ? evaluate(field.owner.id, scope) : UNKNOWN;
  const constructor = holder.is === 'call' ? constructorOf(holder.callee, holder, scope) : undefined;
  const parameter = constructor && signatureOf(constructor)?.parameters.find(({ name }) => name === field!.name);
  const injected = parameter && annotationsOf(parameter.markers, constructor, NEST, scope);
  const queue = injected?.find(({ name }) => name === 'InjectQueue');
  return queue ? queueNamedBy(queue.call.args[0]) : UNKNOWN_TEXT;
}

/** Nest takes a name, or options with a name, or nothing. */
function queueNamedBy(argument: Value | undefined): string {
  return argument ? textOf(entryOf(argument, 'name') ?? argument) : 'default';
}

function processorsAt(site: CallSite): Processor[] {
  const { call, name, scope, statement, conditional } = site;
  const isWorker = name !== 'process';
  const handler = isWorker ? call.args[1] : call.args.at(-1);
  if (!handler || !codeOfHandler(handler)) return [];
  const key = isWorker ? textOf(call.args[0]!) : queueAt(site);
  const step = handlerStep('handler', handler, { file: scope.file.path, line: statement.line, conditional });
  return [{ key, topic: key, job: isWorker ? undefined : jobNameOf(call.args[0]), step }];
}

function processorClassesIn(file: ResolvedFile): Processor[] {
  const scope = moduleScope(file);
  return file.facts.declarations.flatMap(({ kind, markers }, id) => {
    if (kind !== 'class' || !markers) return [];
    const type = { is: 'class', file, id } as const;
    const processor = annotationsOn(type, NEST, scope).find(({ name }) => name === 'Processor');
    if (!processor) return [];
    const key = queueNamedBy(processor.call.args[0]);
    return [...methodsOf(type, scope)].flatMap(([name, method]): Processor[] => {
      const step = stepTo(method.file.symbolAt(method.id), file.path);
      const marked = annotationsOn(method, NEST, scope).find((each) => each.name === 'Process')?.call.args;
      if (marked) return [{ key, job: jobNameOf(entryOf(marked[0], 'name') ?? marked[0]), step }];
      return name === 'process' && calledName(processor.call).includes('bullmq') ? [{ key, step }] : [];
    });
  });
}
