import type { SgNode } from '@ast-grep/napi';

/** Between a called name and its `(` there may be a comment, `?.` or type arguments, but no word and no full stop. */
const CALLED = String.raw`(?=\s*[^\w\s.,;)])`;

function leavesOf(node: SgNode): SgNode[] {
  if (String(node.kind()).includes('comment')) return [];
  return node.isLeaf() ? [node] : node.children().flatMap(leavesOf);
}

/** Tests for the names and keywords that a pattern spells out. Most uses of a name in prose do not pass them. */
export function requiredWords(pattern: SgNode, expando: string): RegExp[] {
  const leaves = leavesOf(pattern);
  return leaves.flatMap((leaf, index) => {
    const text = leaf.text();
    if (text.includes(expando)) return [];
    const isName = String(leaf.kind()).endsWith('identifier') && /^\w+$/.test(text);
    if (!isName) return (text.match(/\w+/g) ?? []).map((word) => new RegExp(word));
    return [new RegExp(String.raw`\b${text}${leaves[index + 1]?.text() === '(' ? CALLED : String.raw`\b`}`)];
  });
}
