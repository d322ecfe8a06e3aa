// V8 reads a field several times faster where it only ever meets objects with the same fields in the same order. JSON
// leaves out what is absent, so the objects that the resolver reads most are given all their fields again.
import type { Alias, Declaration, FileOutline } from '../model/facts.js';
import { interned } from '../model/interned.js';
import type { Parameter, Signature } from '../model/terms.js';

/** With every field named, so that none is forgotten when one is added. */
type Whole<Shape> = { [Field in keyof Required<Shape>]: Shape[Field] };

export function wholeOutline(it: FileOutline & { lines: number }): Whole<typeof it> {
  return {
    declarations: it.declarations.map(wholeDeclaration),
    aliases: it.aliases.map(wholeAlias),
    globs: it.globs,
    imports: it.imports,
    space: it.space,
    publicNames: it.publicNames,
    condition: it.condition,
    hasTopLevelEffects: it.hasTopLevelEffects,
    generated: it.generated,
    problem: it.problem,
    stretches: it.stretches,
    lines: it.lines,
  };
}

function wholeDeclaration(it: Declaration): Whole<Declaration> {
  return {
    name: it.name,
    key: it.key,
    kind: interned(it.kind),
    parent: it.parent,
    flags: it.flags,
    line: it.line,
    offset: it.offset,
    col: it.col,
    otherOffsets: it.otherOffsets,
    startLine: it.startLine,
    endLine: it.endLine,
    signature: it.signature,
    overloads: it.overloads,
    doc: it.doc,
    tags: it.tags,
    decorators: it.decorators,
    visibility: it.visibility,
    type: it.type,
    initializer: it.initializer,
    wraps: it.wraps,
    signatures: it.signatures?.map(wholeSignature),
    bases: it.bases,
    markers: it.markers,
    space: it.space,
  };
}

export function wholeSignature({
  parameters,
  returns,
  returned,
  self,
  receiver,
  typeParameters,
  forms,
}: Signature): Whole<Signature> {
  return { parameters: parameters.map(wholeParameter), returns, returned, self, receiver, typeParameters, forms };
}

function wholeParameter({ type, name, optional, variadic, markers, local, fallback }: Parameter): Whole<Parameter> {
  return { type, name, optional, variadic, markers, local, fallback };
}

function wholeAlias({ name, target, scope, reach, line, meaning, isPublic }: Alias): Whole<Alias> {
  return { name, target, scope, reach, line, meaning, isPublic };
}
