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
