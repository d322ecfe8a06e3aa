// Strings that name code: the targets of patches, and the paths that settings and task queues import.
import { Use } from '../../model/facts.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

const PATH = /^[a-z_]\w*(?:[.:][a-z_]\w*)+$/i;

/** Two lower-case words are mostly a key or a file's name. */
const PLAIN_PAIR = /^\w+\.[a-z_]\w*$/;

const TAKES_PATH = /(?:^|\.)(?:patch|import_string|setattr|delattr|send_task)$/;
const TAKES_OBJECT_AND_NAME = /(?:\bpatch\.object|\bmonkeypatch\.(?:set|del)attr|\bmocker\.spy)$/;

/** `content` is the text between the quotes. */
export function referToPath(content: Node, file: Extraction): void {
  const string = content.parent!;
  if (string.children.length !== 3 || !/^\w[\w.:]*$/.test(content.text)) return;
  const list = string.parent?.type === 'argument_list' ? string.parent : undefined;
  const callee = list?.parent?.childForFieldName('function')?.text ?? '';
  const refer = (owner: TermId, name: string, index: number): TermId => {
    const term = file.facts.member(owner, name);
    referAt(content.startIndex + index, { kind: 'reference', name, term, flags: Use.Tentative }, file);
    return term;
  };
  const { text } = content;
  if (PATH.test(text) && (!PLAIN_PAIR.test(text) || TAKES_PATH.test(callee))) {
    const [first, ...names] = text.matchAll(/\w+/g);
    names.reduce((owner, name) => refer(owner, name[0], name.index), file.impliedModule(first![0]));
  } else if (list && TAKES_OBJECT_AND_NAME.test(callee)) {
    const [object, name] = childrenOf(list);
    if (name === string) refer(file.term(object), text, 0);
  }
}
