// The names under which a file offers something to files that do not import it.
import { registeredName } from '../../model/facts.js';

export const onWindow = (name: string): string => registeredName(`window ${name}`);

/** A function at the top of a classic script. */
export const inScript = (name: string): string => registeredName(`script ${name}`);

/** The properties through which libraries take new members: Koa's `app.context`, Express's `app.response`, jQuery's `$.fn`. */
export const EXTENSION_POINTS = ['context', 'request', 'response', 'fn'];

/** A member that is added to one of those, and the object that it is added to. */
export const addedMember = (name: string): string => registeredName(`added ${name}`);
export const holderOfAdded = (name: string): string => registeredName(`holder ${name}`);

/** The Angular component whose template is a file of this name. */
export const templateOwner = (path: string): string => registeredName(`template(${path.replace(/.*\//, '')})`);

export const pipeNamed = (name: string): string => registeredName(`pipe(${name})`);

/** An Angular directive by the element that it matches, the attribute, or both. */
export const selecting = (element: string, attribute = ''): string =>
  registeredName(`selector(${element}[${attribute}])`);

export function isTemplateOwner(name: string): boolean {
  return name.startsWith(registeredName('template('));
}

/** Of several attributes in a selector, the last without a value is taken for the directive's own. */
export function namesOfSelector(selector: string): string[] {
  return selector.split(',').flatMap((written) => {
    const simple = written.replace(/:not\([^)]*\)/g, '').trim();
    const element = /^[\w-]*/.exec(simple)![0];
    const attribute = Array.from(simple.matchAll(/\[([\w.-]+)\]/g)).at(-1)?.[1];
    return attribute !== undefined || (element !== '' && element === simple) ? [selecting(element, attribute)] : [];
  });
}

/** As a member of an RxJS stream: the type of its values. */
export const EMITTED = '__emitted';
