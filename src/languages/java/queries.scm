(package_declaration) @package
(import_declaration) @import
(module_declaration) @module
[
  (class_declaration)
  (interface_declaration)
  (enum_declaration)
  (record_declaration)
  (annotation_type_declaration)
] @type
(object_creation_expression (class_body) @anonymousClass)
(enum_constant) @enumConstant
[
  (method_declaration)
  (constructor_declaration)
  (compact_constructor_declaration)
  (annotation_type_element_declaration)
] @method
[(field_declaration) (constant_declaration)] @fields

(lambda_expression) @lambda
[(block) (for_statement) (try_with_resources_statement) (switch_block)] @scope
[(catch_clause) (switch_rule)] @scope @branch
(switch_block_statement_group) @branch
(if_statement consequence: (_) @branch)
(if_statement alternative: (_) @branch)
(ternary_expression consequence: (_) @branch alternative: (_) @branch)
[(for_statement body: (_) @branch) (enhanced_for_statement body: (_) @branch) (while_statement body: (_) @branch)]
(local_variable_declaration) @variables
(enhanced_for_statement) @loop
(resource name: (_)) @resource
(catch_formal_parameter) @caught
[(instanceof_expression name: (_)) (type_pattern) (record_pattern_component)] @pattern

[(labeled_statement (identifier) @label) (break_statement (identifier) @label) (continue_statement (identifier) @label)]
(method_invocation) @call
(object_creation_expression) @creation
(explicit_constructor_invocation) @delegation
(method_reference) @methodReference
[(annotation) (marker_annotation)] @annotation
(switch_label (identifier) @caseLabel)
(record_pattern (identifier) @patternType)
[(assignment_expression left: (_) @written) (update_expression (_) @written)]
(field_access) @fieldAccess
[(generic_type) (scoped_type_identifier)] @compoundType
(type_identifier) @typeName
(identifier) @name
(block_comment) @comment
