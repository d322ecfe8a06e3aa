import { addTo } from '../../model/lazy.js';
import { baseName } from '../../model/paths.js';
import type { DeclarationId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { importsAny } from '../shared/packages.js';
import { childrenOf, lineageOf } from '../values/members.js';
import { moduleScope } from '../values/scope.js';
import type { Scope } from '../values/scope.js';
import { argumentOf, givenText, labelOf, UNKNOWN } from '../values/value.js';
import type { Definition } from '../values/value.js';
import { declaredValue } from '../values/variables.js';

/** Django's own bases, and those of packages that build on them. */
const MODEL = /\.models\.(?:\w+\.)*\w*(?:Model|User)\w*$/;
const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;

export interface Model {
  id: string;
  name: string;
  /** The label of its application, as far as its folder tells. */
  app: string;
  /** The ids of the models that it extends, nearest first. */
  bases: string[];
  fields: Field[];
}

export interface Field {
  id: string;
  name: string;
  /** For a relation: the id of the other model, or its name as a string gives it. */
  to?: string;
  /** What the other model calls it: in a lookup, and as an attribute. */
  back?: [query: string, attribute: string];
}

export function isModel(file: ResolvedFile, id: DeclarationId): boolean {
  const { kind, bases = [] } = file.facts.declarations[id]!;
  return kind === 'class' && bases.length > 0 && file.libraryBasesOf(id).some((base) => MODEL.test(base));
}

export function modelsIn(file: ResolvedFile): Model[] {
  if (!importsAny(file, /^django\.(?:db|contrib)|(?:^|\.)models\b/) && !file.path.includes('models')) return [];
  return file.facts.declarations.flatMap(({ name }, id) => {
    if (!isModel(file, id)) return [];
    const [type, scope] = [{ is: 'class', file, id } as const, moduleScope(file)];
    const bases = lineageOf(type, scope).flatMap((base) => (base.is === 'class' ? [base.file.symbolAt(base.id)] : []));
    const app = baseName(file.path.replace(/(?:^|\/)(?:models\/.*|[^/]*)$/, ''));
    return [{ id: file.symbolAt(id), name, app, bases: bases.slice(1), fields: fieldsOf(type, scope) }];
  });
}

function fieldsOf(model: Definition, scope: Scope): Field[] {
  const { file } = model;
  return childrenOf(model).flatMap((id): Field[] => {
    const { kind, name } = file.facts.declarations[id]!;
    const made = kind === 'field' ? declaredValue(id, scope) : UNKNOWN;
    if (made.is !== 'call' || !made.made) return [];
    const field = { id: file.symbolAt(id), name };
    const isRelation = lineageOf(made.callee, scope).some((type) => RELATION.test(labelOf(type)));
    const other = isRelation ? argumentOf(made, 'to', 0) : undefined;
    if (!other) return [field];
    const own = file.facts.declarations[model.id]!.name.toLowerCase();
    const related = givenText(argumentOf(made, 'related_name'));
    const query = givenText(argumentOf(made, 'related_query_name')) ?? related ?? own;
    const to = other.is === 'class' ? other.file.symbolAt(other.id) : givenText(other);
    return [{ ...field, to, back: [query, related ?? `${own}_set`] }];
  });
}

/** Follows the parts of a lookup from model to model. */
export class Schema {
  private readonly byId: Map<string, Model>;
  private readonly byName = new Map<string, Model[]>();
  /** By the id of a model: the relations that lead to it. */
  private readonly incoming = new Map<string, { field: Field; model: Model }[]>();

  constructor(models: readonly Model[]) {
    this.byId = new Map(models.map((model) => [model.id, model]));
    for (const model of models) addTo(this.byName, model.name.toLowerCase(), model);
    for (const model of models) {
      for (const field of model.fields) {
        const other = this.targetOf(field, model);
        if (other) addTo(this.incoming, other.id, { field, model });
      }
    }
  }

  /** The field that a name means on a model, and the id of the model that it leads to. It has none if it leads back. */
  step(id: string, name: string): { field?: Field; next?: string } | undefined {
    const lineage = [id, ...(this.byId.get(id)?.bases ?? [])].flatMap((each) => this.byId.get(each) ?? []);
    for (const model of lineage) {
      const field = model.fields.find((each) => each.name === name || (each.back && `${each.name}_id` === name));
      if (field) return { field, next: field.to === 'self' ? id : this.targetOf(field, model)?.id };
    }
    const relations = lineage.flatMap((model) => this.incoming.get(model.id) ?? []);
    const back = relations.find(({ field }) => field.back?.includes(name));
    return back && { next: back.model.id };
  }

  private targetOf({ to }: Field, from: Model): Model | undefined {
    if (to === undefined || to === 'self') return to === undefined ? undefined : from;
    if (this.byId.has(to)) return this.byId.get(to);
    const [name = '', app = from.app] = to.split('.').toReversed();
    const named = (this.byName.get(name.toLowerCase()) ?? []).filter((model) => model.app === app);
    return named.length === 1 ? named[0] : undefined;
  }
}
