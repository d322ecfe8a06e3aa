// The names of a macro's hidden children, by which its declaration tells other files what it does.

/** A type or module whose members the names among its arguments are, as in `Command::$name`. */
export const ARGUMENT_SCOPE = 'ǂscope';

/** It uses none of those names as a value: it only declares them, quotes them or puts them behind a path. */
export const NO_VALUES = 'ǂnoValues';

/** A rule that takes a plain list of arguments, as a function. The `type` of each parameter is the term for it. */
export const RULE = 'ǂrule';
