/** Code to put around a pattern that is not a whole program, such as a method, a type or a catch clause. */
import type { Grammar } from '../grammars.js';

/** Marks where the pattern goes. */
export const BARE = '…';

/**
 * The first setting in which a pattern parses gives its meaning. A later one adds a meaning where the pattern has its
 * shape: `key: $VALUE` parses as a label, and `Promise<$T>` as an expression.
 */
type Setting = readonly [code: string, shape?: RegExp];

const KEYED = /^(?:(?:public|protected|private|readonly|pub)\s+)*[\w$]+\??\s*:(?!:)/;
const WITH_MODIFIER = /^(?:public|protected|private|internal|static)\s/;
const CASE = /^case\s/;
const CLAUSE = /^(?:catch|finally)\b/;
const HERITAGE = /^(?:extends|implements|throws)\s/;
/** `Store`, `*http.Request`, `fs::File`, `Map<$K, $V>`. */
const TYPE = /^[*&]?(?:\w+(?:\.|::))*[A-Z]\w*$|^[\w$.:]+<.*>$/;
const SCRIPT_TYPE = new RegExp(`${TYPE.source}|^(?:any|unknown|never|string|number|boolean)$|\\| (?:undefined|null)$`);

const SCRIPT: readonly Setting[] = [
  [BARE],
  ['class C { … }', KEYED],
  ['class C { … m() {} }'],
  ['try {} …', CLAUSE],
  ['x = …'],
  ['x = { … }', KEYED],
  ['switch (x) { … }', CASE],
  ['if (x) {} …'],
  ['class C … {}', HERITAGE],
];
const TYPES: readonly Setting[] = [
  ['let x: …', SCRIPT_TYPE],
  ['interface I { … }', KEYED],
  ['class C { constructor(…) {} }', KEYED],
];
const MARKUP: readonly Setting[] = [
  ['<a … />', /^[\w-]+=[{"']/],
  ['…</a>', /^<[^<]*[^/]>$/],
];

const BRACED: readonly Setting[] = [
  [BARE],
  ['class C { void m() { …; } }'],
  ['class C { … }', WITH_MODIFIER],
  ['class C { void m() { try {} … } }', CLAUSE],
  ['class C { … x; }', TYPE],
];

export const SETTINGS: Record<Grammar, readonly Setting[]> = {
  typescript: [...SCRIPT, ...TYPES],
  tsx: [...SCRIPT, ...TYPES, ...MARKUP],
  javascript: [...SCRIPT, ...MARKUP],
  python: [
    [BARE],
    ['…\ndef f(): pass'],
    ['try: pass\n…', /^(?:except|finally)\b/],
    ['if x: pass\n…', /^else\b/],
    ['match x:\n …', CASE],
    ['x = { … }', KEYED],
    ['f(…)', /^\w+=[^=\s]/],
    ['def f(…): pass', KEYED],
    ['x: …', /^[\w.]+\[.*\]$/],
  ],
  // At the top level `fmt.Println(x)` reads as a conversion, and in a function a method reads as a call.
  go: [
    ['func f() { …\n}\n'],
    ['…\n', /^(?:func|import)\b/],
    ['var x = T{ … }\n', KEYED],
    ['type T struct { …\n}\n'],
    ['var x …\n', TYPE],
    ['func f(…) {}\n', /^[\w$]+ [*[\]]*[\w$.]+$/],
    ['func f() { switch x { … } }\n'],
    ['func f() { select { … } }\n', /^case .*<-/],
  ],
  rust: [
    [BARE],
    ['fn f() { … }'],
    ['fn f() { match x { … } }'],
    ['struct S { … }', KEYED],
    ['fn f(…) {}', KEYED],
    ['fn f() { S { … } }', KEYED],
    ['type T = …;', TYPE],
  ],
  java: [
    ...BRACED,
    ['… class C {}'],
    ['class C … {}', HERITAGE],
    ['class C { void m() … {} }', HERITAGE],
    ['class C { void m() { switch (x) { … } } }'],
  ],
  kotlin: [
    [BARE],
    ['fun f() { try {} …\n}', CLAUSE],
    ['fun f() { when (x) { …\n} }'],
    ['…\nfun f() {}'],
    ['class C { …\n}'],
    ['fun f(…) {}', KEYED],
    ['val x: …', TYPE],
  ],
  csharp: [...BRACED, ['class C { void m() { … } }']],
  php: [
    ['<?php …;'],
    ['<?php …'],
    ['<?php class C { … }', WITH_MODIFIER],
    ['<?php class C { …; }', WITH_MODIFIER],
    ['<?php try {} …', CLAUSE],
    ['<?php class C … {}', HERITAGE],
    ['<?php switch ($x) { … }', CASE],
    ['<?php [ … ];', /=>/],
    ['<?php … class C {}', /^#\[/],
  ],
  ruby: [[BARE], ['begin\n…\nend', /^(?:rescue|ensure)\b/], ['case x\n…\nend', /^(?:when|in)\b/], ['f(…)', KEYED]],
  cpp: [['void f() { …; }'], [BARE], ['void f() { … }'], ['void f() { try {} … }', CLAUSE], ['class C { … };']],
};
