import path from 'node:path';
import { camelize, dasherize, pluralize, singularize, underscore } from 'inflected';
import { WHOLE_MODULE } from '../../../model/facts.js';
import { folderOf } from '../../../model/paths.js';
import { NONE } from '../../../model/terms.js';
import type { Term, TermId, TermOf } from '../../../model/terms.js';
import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { matcherOf } from '../../routes/paths/expressions.js';
import { resultOf } from '../calls.js';
import { evaluate } from '../evaluate.js';
import { anyInstance } from '../members.js';
import { itemInTurn, moduleScope, scopeIn } from '../scope.js';
import type { Scope } from '../scope.js';
import {
  calledName,
  conditionally,
  declarationOf,
  entryOf,
  isCode,
  itemsOf,
  joinedPath,
  lastName,
  libraryNameOf,
  pairsOf,
  text,
  textOf,
  UNKNOWN,
} from '../value.js';
import type { Call, Dictionary, Value } from '../value.js';
import { moduleValue, once } from '../variables.js';
import type { Idioms } from './index.js';

export const typescript: Idioms = { marksLoops: true, value, member, result };

const PATH_JOINER = /^((node:)?path(\/posix|\.posix)?\.(join|resolve)|desm\.join|url-join)$/;

/** By which an application makes the segment of a path from a name: those of lodash, pluralize and their like. */
const INFLECTIONS: readonly [name: RegExp, inflect: (word: string) => string][] = [
  [/\bplural(ize)?$/, pluralize],
  [/\bsingular(ize)?$/, singularize],
  [/\blowerFirst$/, (word) => word.charAt(0).toLowerCase() + word.slice(1)],
  [/\bcamelCase$/, (word) => camelize(underscore(word), false)],
  [/\bkebabCase$/, (word) => dasherize(underscore(word))],
  [/\bsnakeCase$/, underscore],
];

/** The methods of a list that call a function for each item. */
const LOOPS = /^(forEach|map|flatMap)$/;

function value(_id: TermId, term: Term, scope: Scope): Value | undefined {
  const { terms } = scope.file.facts;
  const itemOf = (list: TermId): Value => itemInTurn(list, scope, () => evaluate(list, scope)).item;
  if (term[0] === 'module' || term[0] === 'member') return libraryImport(term, scope);
  if (term[0] === 'callbackParameter' && term[2] === 0 && term[3] === 0) {
    const method = terms[(terms[term[1]] as TermOf<'call'>)[1]];
    return method?.[0] === 'member' && LOOPS.test(method[2]) ? itemOf(method[1]) : undefined;
  }
  if (term[0] === 'unwrap' && term[3] !== undefined) {
    // `list[i]`, where `i` is a local that starts at zero.
    const counter = terms[term[3]];
    const start = counter?.[0] === 'local' ? terms[counter[1]] : undefined;
    return start?.[0] === 'literal' && start[2] === '0' ? itemOf(term[1]) : undefined;
  }
  // What an async function or `import()` gives.
  const type = term[0] === 'instance' ? terms[term[1]] : undefined;
  return term[0] === 'instance' && type?.[0] === 'prelude' && type[1] === 'Promise'
    ? evaluate(term[2][0], scope)
    : undefined;
}

/** A package of the repository may be a framework. What makes its routers then counts as it does where it is installed. */
function libraryImport(term: TermOf<'module' | 'member'>, { file, reading }: Scope): Value | undefined {
  const module = term[0] === 'member' ? file.facts.terms[term[1]] : term;
  if (module?.[0] !== 'module') return undefined;
  const part = term[0] === 'member' && term[2] !== 'default' && term[2] !== WHOLE_MODULE ? `.${term[2]}` : '';
  const library = reading.libraries.find(
    ({ name, classes }) => classes.test(name + part) && file.isEntryOf(name, module[1]),
  );
  return library && { is: 'external', name: library.name + part };
}

function member(owner: Value, name: string): Value | undefined {
  if (name === 'href' && owner.is === 'text') return owner;
  if (name === 'name' && owner.is === 'class') return text(declarationOf(owner).name);
  // What `require` gives has been opened already.
  return name === 'default' && owner.is !== 'module' && !entryOf(owner, name) ? owner : undefined;
}

/** What a module gives where it is used as one value. */
export function defaultExportOf(module: Value, scope: Scope): Value {
  return (module.is === 'module' && module.file && exportedValue(module.file, 'default', scope)) || module;
}

/** What a file exports under a name, by its own export statements. */
export function exportedValue(file: ResolvedFile, name: string, from = moduleScope(file)): Value | undefined {
  const term = file.exported(name)?.id;
  return term === undefined ? undefined : once(file, `export ${name}`, from, (scope) => evaluate(term, scope));
}

function result(call: Call, scope: Scope): Value | undefined {
  const { callee, args } = call;
  const [first = UNKNOWN] = args;
  if (callee.is === 'member') return methodResult(callee.owner, callee.name, call, scope);
  const name = calledName(call);
  if (PATH_JOINER.test(name)) return joinedPath(args);
  const isWord = args.length === 1 && first.is === 'text' && /^[\w-]+$/.test(first.text);
  const inflect = isWord ? INFLECTIONS.find(([each]) => each.test(name))?.[1] : undefined;
  if (inflect) return text(inflect(textOf(first)));
  if (/^(Object\.freeze|(node:)?url\.fileURLToPath|String)$/.test(name)) return first;
  if ((name === 'Map' || name === 'Set') && first.is === 'list') return first;
  if (name === 'RegExp' && first.is === 'text' && !first.text.includes(UNKNOWN_TEXT))
    return { is: 'constant', text: `/${first.text}/` };
  if (name === 'URL' && args.length === 2) return urlOf(textOf(first), textOf(args[1]!));
  if (name === 'URL' && first.is === 'text') return first;
  // Angular's `inject` gives an object of the class.
  if (lastName(name) === 'inject' && (first.is === 'class' || first.is === 'external'))
    return anyInstance(first, NONE, scope);
  if (name === 'require') return required(call, scope);
  const table = /^Object\.(entries|keys|values)$/.test(name) ? asDictionary(first, scope) : undefined;
  if (!table) return undefined;
  const items = table.pairs.map(([key, each]) => (name === 'Object.keys' ? key : each()));
  return { is: 'list', items: name === 'Object.entries' ? pairsOf(table) : items };
}

function urlOf(relative: string, base: string): Value {
  const origin = /^\w+:\/\/[^/]*/.exec(base)?.[0] ?? UNKNOWN_TEXT;
  return text(`${origin}/${relative.replace(/^\//, '')}`);
}

function methodResult(owner: Value, name: string, call: Call, scope: Scope): Value | undefined {
  const [first = UNKNOWN] = call.args;
  if (name === 'bind' && isCode(owner)) return owner;
  if (owner.is === 'text') {
    if (name === 'toLowerCase' || name === 'toUpperCase') return text(owner.text[name]());
    const isReplaced = name === 'replace' && first.is === 'text' && !textOf(first).includes(UNKNOWN_TEXT);
    if (isReplaced) return text(owner.text.replace(textOf(first), () => textOf(call.args[1] ?? UNKNOWN)));
    return name === 'toString' ? owner : undefined;
  }
  if (owner.is !== 'list') return undefined;
  const items = itemsOf(owner);
  if (name === 'concat') return { is: 'list', items: [...items, ...call.args.flatMap(itemsOf)] };
  if (name === 'join') return text(items.map(textOf).join(call.args.length > 0 ? textOf(first) : ','));
  if (name === 'filter')
    return libraryNameOf(first) === 'Boolean' ? owner : { is: 'list', items: items.map(conditionally) };
  if (name !== 'map' || !isCode(first)) return undefined;
  const mapped = items.map((item, index): Value => {
    const each = resultOf({ ...call, id: `${call.id}${index}`, callee: first, args: [item] }, scope);
    return { ...each, via: undefined, conditional: item.conditional };
  });
  return { is: 'list', items: mapped };
}

/** A module counts as the object of its exports. */
export function asDictionary(table: Value, scope: Scope, above: readonly string[] = []): Dictionary | undefined {
  if (table.is !== 'module' || !table.file) return table.is === 'dictionary' ? table : undefined;
  const { file } = table;
  const { aliases, globs } = file.facts;
  const spread = (above.includes(file.path) ? [] : globs).flatMap(({ target, reach }) => {
    const all = reach === 'inside' ? UNKNOWN : evaluate(target, scopeIn(file, undefined, scope));
    return asDictionary(all, scope, [...above, file.path])?.pairs ?? [];
  });
  const own = aliases.filter(({ reach, meaning }) => reach !== 'inside' && meaning !== 'type');
  const pairs = own.map(({ name }): Dictionary['pairs'][number] => [
    text(name),
    () => exportedValue(file, name, scope) ?? UNKNOWN,
  ]);
  return { is: 'dictionary', pairs: [...spread, ...pairs], file: file.path };
}

/** `require('./routes/' + name)`. Where the name is not known, it is a loop over the files that fit. */
function required({ args: [specifier = UNKNOWN], id }: Call, scope: Scope): Value | undefined {
  // A computed start is the file's own folder.
  const written = textOf(specifier).replace(new RegExp(`^${UNKNOWN_TEXT}/`), './');
  if (!written.startsWith('.')) return undefined;
  const { file } = scope;
  const stem = path.posix.join(folderOf(file.path), written).replace(/\.[cm]?js$/, '');
  const fits = matcherOf(`^${escapeRegExp(stem).replaceAll(UNKNOWN_TEXT, '[^/]+')}(/index)?\\.\\w+$`);
  const modules = (): Value[] =>
    file
      .pathsUnder(folderOf(stem.split(UNKNOWN_TEXT)[0]!))
      .filter((each) => each !== file.path && fits(each))
      .map((each) => defaultExportOf(moduleValue(file.other(each)!, scope), scope));
  if (!stem.includes(UNKNOWN_TEXT)) return modules()[0];
  return itemInTurn(id, scope, () => ({ is: 'list', items: modules() })).item;
}
