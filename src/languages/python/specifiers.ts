// Specifiers for modules that no import names.

/** The `.pyi` beside a source file, and the source beside a `.pyi`. */
export const STUB = '<stub>';
export const IMPLEMENTATION = '<implementation>';

/** The `conftest.py` files around a test, nearest first. */
export const CONFTESTS = [0, 1, 2, 3, 4].map((distance) => `<conftest ${distance}>`);
