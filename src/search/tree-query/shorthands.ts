const SAME_NAME = ['call', 'await', 'yield', 'lambda', 'decorator'];
const STATEMENTS = 'return import if for while raise with assert delete global nonlocal'.split(' ');

export const PYTHON_SHORTHANDS: ReadonlyMap<string, string> = new Map([
  ...SAME_NAME.map((name) => [name, name] as const),
  ...STATEMENTS.map((name) => [name, `${name}_statement`] as const),
  ...Object.entries({
    fn: 'function_definition',
    class: 'class_definition',
    decorated: 'decorated_definition',
    from: 'import_from_statement',
    assign: 'assignment',
    augassign: 'augmented_assignment',
    comp: 'list_comprehension',
    dictcomp: 'dictionary_comprehension',
    setcomp: 'set_comprehension',
    genexp: 'generator_expression',
  }),
]);
