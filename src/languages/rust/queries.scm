[(function_item) (function_signature_item)] @function
[(struct_item) (union_item)] @struct
(enum_item) @enum
(enum_variant) @variant
(trait_item) @trait
(impl_item) @impl
[(type_item) (associated_type)] @typeAlias
[(const_item) (static_item)] @constant
(macro_definition) @macro
(mod_item) @module
(use_declaration) @use
(extern_crate_declaration) @externCrate

(block) @scope
(let_declaration) @let
[(if_expression) (while_expression)] @scope
(let_condition) @letCondition
(for_expression) @for
(match_arm) @matchArm
(closure_expression) @closure
(assignment_expression) @assignment
(if_expression consequence: (_) @branch)
(else_clause) @branch
(while_expression body: (_) @branch)
(for_expression body: (_) @branch)
(binary_expression operator: ["&&" "||"] right: (_) @branch)

(attribute) @attribute
(lifetime (identifier) @ignored)
(label (identifier) @ignored)
(type_binding name: (_) @ignored)
(token_tree (identifier) @token)
(token_repetition (identifier) @token)
(token_tree_pattern (identifier) @ignored)
(token_repetition_pattern (identifier) @ignored)
(macro_invocation macro: (_) @macroName)
(call_expression) @call
(struct_expression) @structLiteral
(assignment_expression left: (_) @written)
(compound_assignment_expr left: (_) @written)
(field_expression) @field
[(scoped_identifier) (scoped_type_identifier)] @path
(type_identifier) @typeName
(identifier) @name
