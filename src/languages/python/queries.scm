(import_statement) @import
(import_from_statement) @importFrom
(class_definition) @class
(function_definition) @function
(type_alias_statement) @typeAlias

(assignment) @assignment
(augmented_assignment left: (identifier) operator: "+=") @extension
(named_expression) @walrus
(for_statement) @loop
(as_pattern) @as
(global_statement) @global
(nonlocal_statement) @global
(lambda) @lambda
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @comprehension
[(if_statement) (elif_clause) (while_statement) (assert_statement)] @guard
[(conditional_expression) (boolean_operator) (if_clause)] @inlineGuard
(case_pattern (dotted_name (identifier) @capture))
(keyword_pattern (dotted_name (identifier) @capture))
(splat_pattern (identifier) @capture)
(class_pattern) @classPattern
(return_statement (_) @returned)
(yield) @yielded
(if_statement consequence: (_) @branch)
[(elif_clause) (else_clause) (except_clause) (case_clause)] @branch

(call) @call
(subscript subscript: (string)) @keyed
(decorator [(identifier) (attribute)] @decorator)
(keyword_argument name: (_) @keyword)
(keyword_pattern (identifier) @patternField)
(dotted_name (identifier) @pathName)
(string_content) @text
(assignment left: [(identifier) (attribute)] @written)
(augmented_assignment left: [(identifier) (attribute)] @written)
(assignment left: (pattern_list (attribute) @written))
(attribute) @attribute
(identifier) @name
