/** The names in Java's prelude of the types that the resolver must know. Kotlin's basic types are the same classes. */
export const JVM_TYPES = {
  array: '$Array',
  string: 'String',
  root: 'Object',
  defaultBound: 'Object',
  null: '$null',
  void: '$void',
} as const;

/** Primitive types, with the class that each is boxed as. */
export const BOXES: Readonly<Record<string, string>> = {
  $boolean: 'Boolean',
  $byte: 'Byte',
  $short: 'Short',
  $char: 'Character',
  $int: 'Integer',
  $long: 'Long',
  $float: 'Float',
  $double: 'Double',
};
