import { Flag } from '../../model/facts.js';
import type { UnseenUses } from '../../model/unseen-uses.js';
import { anyFileSays, hasEntryPoint, textOf } from '../shared/unseen-uses.js';

const BUILD_FILE = /(?:^|\/)(?:CMakeLists\.txt|meson\.build|(?:GNU)?[Mm]akefile[\w.]*|BUILD[\w.]*)$|\.(?:mk|vcxproj)$/;
const BUILDS_LIBRARY =
  /\badd_library\b|library\(|-shared\b|-rdynamic\b|LIBRARIES|\.(?:so|a)\b|(?:Dynamic|Static)Library/;
/** Loops, containers and algorithms ask a type for these. */
const PROTOCOL =
  /^(?:c?r?(?:begin|end)|size|data|empty|swap|get|push_\w+|insert|(?:un|try_)?lock\w*|await_\w+|(?:de)?allocate|(?:to|from)_json)$/;

export const unseenUses: UnseenUses = (graph) => {
  const isLibrary = !hasEntryPoint(graph, 'cpp', 'main') || anyFileSays(graph, BUILD_FILE, BUILDS_LIBRARY);
  // What macros put before or after an argument with `##`.
  const macros = graph.filesWithText('##').filter((path) => graph.file(path)?.family === 'cpp');
  const pasted = macros.flatMap((path) => [...textOf(graph, path).matchAll(/(\w{3,})\s*##|##\s*(\w{3,})/g)]);
  return ({ symbol, owner }) => {
    const { name, kind, file, flags, startLine, line } = symbol;
    const head = graph
      .lines(file)
      .slice(startLine - 1, line)
      .join(' ');
    // Headers read macros, templates read member types, and the linker reads attributes.
    if (
      kind === 'macro' ||
      (owner && kind !== 'method') ||
      /__attribute__|__declspec|\[\[|\bextern\b|\bvirtual\b/.test(head)
    )
      return true;
    if (/^(?:w?main|w?WinMain|DllMain)$|Handler$/.test(name) || PROTOCOL.test(name)) return true;
    if (pasted.some(([, start, end]) => (start ? name.startsWith(start) : name.endsWith(end!)))) return true;
    const isConfined = symbol.visibility === 'private' || (flags & Flag.FileLocal && !/\.h\w*$/.test(file));
    return !isConfined && isLibrary;
  };
};
