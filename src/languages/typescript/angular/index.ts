import type * as ast from 'oxc-parser';
import type { DeclarationId } from '../../../model/terms.js';
import { namesOfSelector, pipeNamed, templateOwner } from '../registered-names.js';
import { isMemberNamed, isName, keyName, stringOf } from '../syntax/nodes.js';
import type { Walk } from '../walk/walk.js';
import { propertyOf } from '../walk/wrappers.js';

/** Reads the decorators of a file's components, directives and pipes. Angular's parser is loaded only for markup. */
export async function readAngularClasses(walk: Walk): Promise<void> {
  for (const [id, decorators] of walk.decoratedClasses) {
    for (const { expression: call } of decorators) {
      const options = call.type === 'CallExpression' ? call.arguments[0] : undefined;
      if (call.type !== 'CallExpression' || options?.type !== 'ObjectExpression') continue;
      const is = (name: string): boolean => isName(call.callee, name) || isMemberNamed(call.callee, name);
      if (is('Pipe')) registerPipe(walk, id, options);
      else if (is('Component') || is('Directive')) await readDirective(walk, id, options);
    }
  }
}

function registerPipe(walk: Walk, id: DeclarationId, options: ast.ObjectExpression): void {
  const name = stringOf(propertyOf(options, 'name'));
  const transform = walk.facts.member(walk.facts.self(id), 'transform', 'value');
  if (name !== undefined) walk.register(pipeNamed(name), transform, options.start);
}

async function readDirective(walk: Walk, id: DeclarationId, options: ast.ObjectExpression): Promise<void> {
  const { facts } = walk;
  const [selector, url, template, host] = ['selector', 'templateUrl', 'template', 'host'].map((name) =>
    propertyOf(options, name),
  );
  for (const name of namesOfSelector(stringOf(selector) ?? '')) walk.register(name, facts.declared(id), options.start);
  const path = stringOf(url);
  if (url && path !== undefined) {
    walk.dependOnPath(path.startsWith('.') ? path : `./${path}`, url.start, 'sideEffect');
    walk.register(templateOwner(path), facts.self(id), url.start);
  }

  const outer = walk.enter(id);
  if (template && stringOf(template) !== undefined) {
    const { walkTemplate } = await import('./template.js');
    walkTemplate(walk, facts.self(id), { start: template.start + 1, end: template.end - 1 });
  }
  for (const binding of host?.type === 'ObjectExpression' ? host.properties : []) {
    if (binding.type !== 'Property' || stringOf(binding.value) === undefined) continue;
    if (!/^[([]/.test(keyName(binding.key, binding.computed) ?? '')) continue;
    const { walkHostBinding } = await import('./template.js');
    walkHostBinding(walk, facts.self(id), { start: binding.value.start + 1, end: binding.value.end - 1 });
  }
  walk.owner = outer;
}
