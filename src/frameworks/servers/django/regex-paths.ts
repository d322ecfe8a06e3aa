import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { PathPart } from '../../routes/paths/pattern.js';

/** A part of a path, as it is shown and as it is matched. */
export interface Stretch {
  path: string;
  parts: PathPart[];
}

// An escape, a class or one character; a group is read apart.
const ATOM = /^(?:\\.|\[(?:\\.|[^\]\\])*\]|[^])/;
const QUANTIFIER = /^(?:[?*+]|\{\d*,?\d*\})\??/;
const GROUP_START = /^\((?:\?P<(\w+)>|\?(:)|\?(<?[=!]|[a-z]+))?/;

/** Reads the regular expression of `re_path` into parts, so that it can be shown by the names of its groups. */
export function regexStretch(regex: string): Stretch {
  const stretch: Stretch = { path: '', parts: [] };
  // A string that is not raw has its backslashes twice.
  let rest = regex.replaceAll('\\\\', '\\');
  while (rest !== '') {
    const atom = rest.startsWith('(') ? groupAt(rest) : ATOM.exec(rest)![0];
    if (atom === '|') return parameter('', regex.replace(/[$^]/g, ''));
    const quantifier = QUANTIFIER.exec(rest.slice(atom.length))?.[0] ?? '';
    rest = rest.slice(atom.length + quantifier.length);
    const { path, parts } = quantifier === '?' ? optional(stretchOf(atom, '')) : stretchOf(atom, quantifier);
    stretch.path += path;
    stretch.parts.push(...parts);
  }
  return stretch;
}

/** What a group or a converter with this expression takes. */
export function parameterPart(name: string, accepts: string): PathPart {
  if (/^\.[*+]\??$/.test(accepts)) return { kind: 'rest', nonEmpty: accepts[1] === '+' };
  const part: PathPart = { kind: 'parameter', name, accepts };
  return accepts.endsWith('*') ? { kind: 'optional', parts: [part] } : part;
}

function stretchOf(atom: string, quantifier: string): Stretch {
  if (/^(\^|\$|\\[AZb])$/.test(atom)) return { path: '', parts: [] };
  const group = GROUP_START.exec(atom);
  if (group) {
    const [start, name, isPlain, assertion] = group;
    const inner = atom.slice(start.length, -1);
    if (assertion) return { path: '', parts: /[=!]/.test(assertion) ? [{ kind: 'assertion', source: atom }] : [] };
    const isSequence = name === undefined && quantifier === '' && (isPlain !== undefined || inner.includes('/'));
    return isSequence ? regexStretch(inner) : parameter(name ?? '', quantifier === '' ? inner : atom + quantifier);
  }
  if (atom !== UNKNOWN_TEXT && (quantifier !== '' || /^(\[|\\[a-z])/i.test(atom)))
    return parameter('', atom + quantifier);
  const text = atom.at(-1)!;
  return { path: text, parts: [{ kind: 'text', text }] };
}

/** One without a name is shown as a word list, or as Django's own documentation of URLs shows it. */
function parameter(name: string, accepts: string): Stretch {
  const path = name === '' && /^[\w|-]+$/.test(accepts) ? `(${accepts})` : `<${name || 'var'}>`;
  return { path, parts: [parameterPart(name, accepts)] };
}

function optional({ path, parts }: Stretch): Stretch {
  return { path: path.length > 1 ? `[${path}]` : path, parts: [{ kind: 'optional', parts }] };
}

/** The group that the text starts with, up to its closing bracket. */
function groupAt(text: string): string {
  let end = 0;
  for (let open = 0; end < text.length && (open > 0 || end === 0);) {
    const [atom] = ATOM.exec(text.slice(end))!;
    open += Number(atom === '(') - Number(atom === ')');
    end += atom.length;
  }
  return text.slice(0, end);
}
