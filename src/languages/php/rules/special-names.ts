/** The hidden member whose type is all that a class names with `@mixin`. */
export const MIXINS = ' mixins';
