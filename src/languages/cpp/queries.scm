(namespace_definition) @namespace
(namespace_alias_definition) @namespaceAlias
(using_declaration) @using
[(class_specifier body: (_)) (struct_specifier body: (_)) (union_specifier body: (_))] @record
(access_specifier) @access
(enum_specifier body: (_)) @enum
(function_definition) @function
[(declaration) (field_declaration)] @declaration
(type_definition) @typedef
[(alias_declaration) (concept_definition)] @alias

[(compound_statement) (if_statement) (for_statement) (while_statement) (switch_statement)] @scope
(for_range_loop) @rangeLoop
(lambda_expression) @lambda
(catch_clause) @catch
(if_statement consequence: (_) @branch)
[(else_clause) (case_statement)] @branch
(for_statement body: (_) @branch)
(for_range_loop body: (_) @branch)
(while_statement body: (_) @branch)
(conditional_expression consequence: (_) @branch)
(conditional_expression alternative: (_) @branch)
(binary_expression operator: ["&&" "||"] right: (_) @branch)

[(parameter_declaration) (optional_parameter_declaration) (variadic_parameter_declaration)] @parameter
(attribute_declaration) @attribute
(call_expression) @call
[(new_expression) (compound_literal_expression)] @construction
(field_initializer) @memberInitializer
(return_statement (initializer_list) @bracedResult)
(call_expression arguments: (argument_list (initializer_list) @bracedArgument))
(initializer_list) @list
(assignment_expression) @assignment
(assignment_expression left: (_) @written)
(update_expression argument: (_) @written)
(field_expression) @field
(qualified_identifier) @path
(type_identifier) @typeName
(identifier) @name
