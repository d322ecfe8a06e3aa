(program) @scope
[(class) (module)] @type
(singleton_class) @singleton
[(method) (singleton_method)] @method
(alias) @alias
(call) @macro @call
(body_statement (identifier) @section)
[(do_block) (block) (lambda)] @block
[(return) (yield)] @exit

[(then) (else) (do)] @branch
[(if_modifier body: (_) @branch) (unless_modifier body: (_) @branch)]
[(while_modifier body: (_) @branch) (until_modifier body: (_) @branch)]
(conditional consequence: (_) @branch)
(conditional alternative: (_) @branch)
[(assignment) (operator_assignment)] @assignment
(for) @loop
(exception_variable) @rescued
[(in_clause) (match_pattern) (test_pattern)] @pattern
(then) @guarded

(block_argument (simple_symbol) @symbolBlock)
(super) @super
(scope_resolution) @qualified
(constant) @constant
[(instance_variable) (class_variable)] @variable
(identifier) @identifier
