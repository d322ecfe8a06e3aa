// An `Api` or a `Namespace` of Flask-RESTful, Flask-RESTX or flask-smorest is read as a blueprint.
import { CONSTRUCTOR } from '../../routes/by-calls/kind.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { externalBases } from '../../values/members.js';
import { argumentOf, textArgument } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import type { Entry } from './observer.js';

export const EXTENSION_METHODS = ['add_resource', 'resource', 'add_namespace', 'init_app'];

/** What a call does to put an `Api` or a `Namespace` in its place. Nothing for any other call. */
export function attachments(registration: Registration): (Entry & { on?: string })[] | undefined {
  const { method, call, at, scope, routerId } = registration;
  const self = registration.router.id;
  const attachedTo = (parent: Value | undefined): (Entry & { on: string })[] => {
    const on = routerId(parent);
    return on === undefined ? [] : [{ is: 'blueprint', at, router: self, on }];
  };
  if (method === 'init_app') return attachedTo(argumentOf(call, 'app', 0));
  if (method === 'add_namespace') {
    const router = routerId(argumentOf(call, 'ns', 0));
    return router === undefined ? [] : [{ is: 'blueprint', at, router, prefix: textArgument(call, 'path', 1) }];
  }
  if (method !== CONSTRUCTOR) return undefined;
  const bases = externalBases(call.callee, scope);
  const closed = { ...call, isOpen: false };
  if (bases.some((name) => name.endsWith('.Api')))
    return [{ is: 'options', prefix: textArgument(closed, 'prefix') }, ...attachedTo(argumentOf(call, 'app', 0))];
  const api = call.callee.is === 'member' ? call.callee.owner : undefined;
  if (!api && !bases.some((name) => name.endsWith('.Namespace'))) return undefined;
  const prefix = textArgument(closed, 'path', 2) ?? `/${textArgument(call, 'name', 0)}`;
  return [{ is: 'options', prefix: prefix.replace(/\/$/, '') }, ...attachedTo(api)];
}
