// The members that Eloquent makes of a model's methods: `scopeActive` is called as `active()`, `getFullNameAttribute`
// is read as `full_name`, and the relation `posts()` as `posts`. Each stands in for its method.
import { Flag } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { DeclarationDetails, Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { implicitName } from './eloquent-names.js';
import { nameTerm } from './names.js';
import { classTerm } from './types.js';

const RELATION =
  /^(?:(hasOne|hasOneThrough|belongsTo|morphOne|morphTo)|hasMany|hasManyThrough|belongsToMany|morphMany|morphToMany|morphedByMany)$/;

/** Only the resolver knows a class's ancestors, so the words of its file decide. */
const mayHoldModel = perFile((file) => /\bIlluminate\\|\bModels?\b/.test(file.text));

/** Its deferred work must follow that of the method, whose signature it reads. */
export function declareEloquentMembers(method: Node, name: Node, id: DeclarationId, file: Extraction): void {
  if (!mayHoldModel(file)) return;
  const { facts } = file;
  const declaration = facts.declaration(id);
  const ofLibrary = (type: string, held: TermId): TermId =>
    facts.instance(nameTerm(`\\Illuminate\\Database\\Eloquent\\${type}`, 'class', 0, file), [held]);
  const standIn = (details: Pick<DeclarationDetails, 'kind' | 'name'>): DeclarationId =>
    file.declareOnly(method, name, {
      ...details,
      parent: declaration.parent,
      flags: Flag.Hidden,
      initializer: facts.declared(id),
    });

  const implicit = implicitName(declaration.name, declaration.signature ?? '');
  if (implicit?.kind === 'method') {
    const returns = ofLibrary('Builder', facts.self(declaration.parent));
    facts.declaration(standIn(implicit)).signatures = [{ parameters: [], returns }];
  } else if (implicit) {
    const isGetter = declaration.name.startsWith('get');
    file.complete(standIn(implicit), () => ({ type: isGetter ? declaration.signatures![0]!.returns : NONE }));
  }

  const relation = relationIn(method, file);
  if (!relation) return;
  file.complete(standIn({ kind: 'property', name: declaration.name }), () => {
    const related = facts.instance(classTerm(relation.related, file));
    if (related === NONE) return { type: NONE };
    // Its declared result seldom says which model it holds.
    declaration.signatures![0]!.returns = ofLibrary(
      `Relations\\${relation.kind[0]!.toUpperCase()}${relation.kind.slice(1)}`,
      related,
    );
    return { type: RELATION.exec(relation.kind)![1] ? related : ofLibrary('Collection', related) };
  });
}

/** The `$this->hasMany(Post::class)` at the start of what a method returns last. */
function relationIn(method: Node, file: Extraction): { kind: string; related: Node | null } | undefined {
  const last = childrenOf(method.childForFieldName('body')).at(-1);
  let call = last?.type === 'return_statement' ? last.firstNamedChild : null;
  while (call?.firstChild?.type === 'member_call_expression') call = call.firstChild;
  const name = call?.type === 'member_call_expression' ? call.childForFieldName('name') : null;
  if (!name || !RELATION.test(file.textOf(name)) || file.textOf(call!.firstChild!) !== '$this') return undefined;
  const first = call!.lastChild?.firstNamedChild?.lastNamedChild;
  return {
    kind: file.textOf(name),
    related: first?.type === 'class_constant_access_expression' ? first.firstChild : null,
  };
}
