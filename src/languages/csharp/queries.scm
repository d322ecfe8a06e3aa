(compilation_unit) @program
[(namespace_declaration) (file_scoped_namespace_declaration)] @namespace
(using_directive) @using
[
  (class_declaration)
  (struct_declaration)
  (record_declaration)
  (interface_declaration)
  (enum_declaration)
] @type
(delegate_declaration) @delegate
(enum_member_declaration) @enumMember
[
  (method_declaration)
  (constructor_declaration)
  (destructor_declaration)
  (operator_declaration)
  (conversion_operator_declaration)
  (local_function_statement)
] @method
[(property_declaration) (indexer_declaration) (event_declaration)] @property
[(field_declaration) (event_field_declaration)] @fields

[(lambda_expression) (anonymous_method_expression)] @lambda
[(block) (for_statement) (using_statement) (fixed_statement) (switch_body)] @scope
[(catch_clause) (switch_expression_arm)] @scope @branch
(switch_section) @branch
(if_statement consequence: (_) @branch)
(if_statement alternative: (_) @branch)
(conditional_expression consequence: (_) @branch alternative: (_) @branch)
[(for_statement body: (_) @branch) (foreach_statement body: (_) @branch) (while_statement body: (_) @branch)]
(variable_declaration) @variables
(foreach_statement) @loop
[(catch_declaration) (declaration_pattern) (recursive_pattern)] @pattern
(declaration_expression) @declaredInPlace
(query_expression) @query

[
  (labeled_statement (identifier) @label)
  (goto_statement (identifier) @label)
  (argument name: (identifier) @label)
  (tuple_element name: (identifier) @label)
  (type_parameter_constraints_clause (identifier) @label)
  (alias_qualified_name alias: (identifier) @label)
  (extern_alias_directive name: (identifier) @label)
]
(anonymous_object_creation_expression) @anonymousObject
(invocation_expression) @call
[(object_creation_expression) (implicit_object_creation_expression)] @creation
(constructor_initializer) @delegation
(attribute) @attribute
(with_initializer) @withInitializer
(subpattern) @subpattern
(assignment_expression) @assignment
[(postfix_unary_expression) (prefix_unary_expression)] @unary
[
  (variable_declaration type: (_) @typeUse)
  (parameter type: (_) @typeUse)
  (method_declaration returns: (_) @typeUse)
  (local_function_statement type: (_) @typeUse)
  (operator_declaration type: (_) @typeUse)
  (conversion_operator_declaration type: (_) @typeUse)
  (delegate_declaration type: (_) @typeUse)
  (property_declaration type: (_) @typeUse)
  (indexer_declaration type: (_) @typeUse)
  (event_declaration type: (_) @typeUse)
  (explicit_interface_specifier (_) @typeUse)
  (type_parameter_constraint type: (_) @typeUse)
  (type_argument_list (_) @typeUse)
  (tuple_element type: (_) @typeUse)
  (array_creation_expression type: (_) @typeUse)
  (cast_expression type: (_) @typeUse)
  (as_expression right: (_) @typeUse)
  (is_expression right: (_) @typeUse)
  (typeof_expression type: (_) @typeUse)
  (default_expression type: (_) @typeUse)
  (declaration_expression type: (_) @typeUse)
  (declaration_pattern type: (_) @typeUse)
  (recursive_pattern type: (_) @typeUse)
  (type_pattern type: (_) @typeUse)
  (catch_declaration type: (_) @typeUse)
  (foreach_statement type: (_) @typeUse)
]
[(member_access_expression) (conditional_access_expression) (qualified_name) (generic_name)] @access
(identifier) @name
(comment) @comment
