/** An index into a file's table of terms. */
export type TermId = number;

/** An index into a file's list of declarations. */
export type DeclarationId = number;

/** Stands for "no term" and "no declaration": an unknown type, or the top level of a file. */
export const NONE = -1;

/** In place of the index of a parameter: the receiver that a function type gives to its lambda. */
export const RECEIVER = -1;

/** In place of a number of parameters: the lambda names none, and takes what it is given. */
export const ANY_COUNT = -1;

/** The name of an argument that goes to the last parameter, such as a lambda after the brackets. */
export const LAST_PARAMETER = '';

/**
 * TypeScript and Rust let a type and a value share a name, so a look-up says which it wants. `data` is all but
 * methods, `generic` a type with type parameters, and `onValue` a value other than a static function.
 */
export type Meaning = 'value' | 'type' | 'generic' | 'data' | 'onValue' | 'any';

/** A way to get at what a container or wrapper holds. The language's profile says how each is done. */
export type Protocol =
  /** `await x` */
  | 'awaited'
  /** The variable of a loop over `x`. */
  | 'element'
  /** The key of Go's `range`. */
  | 'key'
  /** `x[i]` */
  | 'indexed'
  /** `x?`, `Some(y)`, `Ok(y)` */
  | 'unwrapped'
  /** `Err(y)` */
  | 'failure'
  /** `with x as y` */
  | 'entered'
  /** `x->y`, `*x` */
  | 'pointee';

export interface Parameter {
  type: TermId;
  /** Needed where arguments can be passed by name. */
  name?: string;
  optional?: true;
  /** Takes any number of arguments; `type` is that of one of them. */
  variadic?: true;
  /** Calls that decorate or annotate the parameter, or its default value: `@Inject(TOKEN)`, `Depends(auth)`. */
  markers?: TermId[];
  /** The `local` term that stands for it inside the function, if it is used there. For frameworks only. */
  local?: TermId;
  /** Its default value. For frameworks only. */
  fallback?: TermId;
}

/** One way to call something. It leaves out the receiver (`self`, `this`). */
export interface Signature {
  parameters: Parameter[];
  /** The declared result, or else the returned expression. */
  returns: TermId;
  /** The last returned expression, where `returns` is an annotation. For frameworks only. */
  returned?: TermId;
  /** The `local` term of the receiver, where that is a parameter with a name. For frameworks only. */
  self?: TermId;
  /** Of a function type: what `this` is inside the function. */
  receiver?: TermId;
  typeParameters?: DeclarationId[];
  forms?: Forms;
}

/**
 * What types leave out, and C++ tells overloads apart by: a letter for the receiver, then one for each parameter or
 * argument. `c` is constant, `m` mutable, `t` temporary or moved, `p` a pointer, `k` one to a constant, `a` a temporary
 * one, `v` a variable that may be one, and `?` not known. A function's own end with `>` and that of its result.
 * In C# it is a `p` for each `ref` or `out`, and nothing else.
 */
export type Forms = string;

/**
 * An expression or a type, reduced to what decides which declaration a name means. Both evaluate to "a value of this
 * type", so `new Store()` and the annotation `Store` give the same. Terms are tuples because a large repository holds
 * millions of them.
 */
export type Term =
  /** Declarations of this file, where the extractor has bound the name itself. */
  | [tag: 'declared', declarations: DeclarationId[]]
  /**
   * A name for the resolver to search for, from the declaration `scope` outward. `around` is what else the language's
   * look-up needs to know of the place, such as the receivers of the lambdas around it.
   */
  | [tag: 'name', name: string, scope: DeclarationId, meaning: Meaning, around?: TermId]
  /** A local variable or parameter that holds `value`. Unlike all other terms, it may point forward.
   * Where `value` is an annotation, frameworks find what it starts out as in `initializer`. */
  | [tag: 'local', value: TermId, initializer?: TermId]
  /** What the language's module rules make of a specifier. */
  | [tag: 'module', specifier: string]
  /** A space by its full key; the empty key is the root. */
  | [tag: 'space', key: string]
  /** A declaration of the language's prelude, whatever the file calls by that name. */
  | [tag: 'prelude', name: string]
  | [tag: 'member', of: TermId, name: string, meaning: Meaning, around?: TermId]
  /** An instance of the enclosing type, or of the type that the enclosing block extends. */
  | [tag: 'self', owner: DeclarationId]
  /** The same, with the type's own members left out. */
  | [tag: 'super', owner: DeclarationId]
  /** As a result type: whatever the method was called on (`this`, `Self`). */
  | [tag: 'receiver', owner: DeclarationId]
  /** A call or a construction: calling a type gives an instance of it. */
  | [tag: 'call', callee: TermId, args: TermId[], typeArgs?: TermId[], forms?: Forms]
  | [tag: 'new', callee: TermId, args: TermId[], typeArgs?: TermId[], forms?: Forms]
  /** An argument passed by name. */
  | [tag: 'keyword', name: string, value: TermId]
  /** `...xs` in a call, array or object. */
  | [tag: 'spread', of: TermId]
  /** A value of the type that `of` names. Every annotation and cast is one. */
  | [tag: 'instance', of: TermId, typeArgs: TermId[]]
  /** The type itself, given a value of it: `type[T]`, `cls`, `this` in a static method. */
  | [tag: 'typeOf', instance: TermId]
  /** A plain pointer to `of`, or an array of it, where classes may define `->`, `*` and `[]` for themselves. */
  | [tag: 'pointer', of: TermId]
  /** `key` is the `k` of `x[k]`. For frameworks only. */
  | [tag: 'unwrap', of: TermId, protocol: Protocol, key?: TermId]
  /** A position in a tuple, in several results, or among the fields of a variant; in a list, its element. */
  | [tag: 'position', of: TermId, index: number]
  /** A parameter of the function passed as argument `argument`. In `call`, function arguments are `pending`. */
  | [tag: 'callbackParameter', call: TermId, argument: number, parameter: number]
  /** The type that a call wants for an argument: C#'s `out var x` and `new()`. In `call` that argument is `NONE`. */
  | [tag: 'expectedArgument', call: TermId, argument: number]
  /** A function argument whose parameters are still being worked out. */
  | [tag: 'pending', parameterCount: number]
  /** A parameter of a function written where a value of the type `expected` is wanted. */
  | [tag: 'expectedParameter', expected: TermId, parameter: number]
  /** A function type or an anonymous function; the latter says which lines and offsets it covers. */
  | [tag: 'function', signature: Signature, lines?: [first: number, last: number], span?: [start: number, end: number]]
  | [tag: 'tuple', items: TermId[]]
  | [tag: 'array', items: TermId[]]
  /** An object literal or an anonymous object type. A `spread` value has the empty name. `line` is for frameworks only. */
  | [tag: 'object', names: string[], values: TermId[], line?: number]
  /** Any one of these; leave out null and its like. For frameworks, `isDefault` marks `value ?? fallback`. */
  | [tag: 'union', options: TermId[], isDefault?: true]
  /** All of these at once. */
  | [tag: 'intersection', parts: TermId[]]
  /** The type that all of these have, if they are all known and have the same. */
  | [tag: 'common', values: TermId[]]
  /** The first of these that is known. */
  | [tag: 'first', candidates: TermId[]]
  /**
   * The options of a union that pass a test, or those that fail it: that `property` is the literal `test`, or, without a
   * property, that the value is of the type `test`.
   */
  | [tag: 'filtered', of: TermId, test: TermId, property: string, outcome: 'passed' | 'failed']
  /** A literal whose type is the prelude's `type`. For a string, `text` is its content. */
  | [tag: 'literal', type: string, text: string]
  /** A string put together from parts: a template or a concatenation. */
  | [tag: 'concat', parts: TermId[]]
  /** A binary operation whose type the profile works out from its operands, or an assignment that frameworks read. */
  | [tag: 'binary', operator: string, left: TermId, right: TermId, guard?: Guard];

/** An assignment runs just when a local has a value, as after `if (id)`, or just when it has none. */
export type Guard = [local: TermId, hasValue: boolean];

export type TermOf<Tag extends Term[0]> = Extract<Term, [Tag, ...unknown[]]>;
