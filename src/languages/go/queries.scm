(package_clause (package_identifier) @package)
(import_spec) @import
[(function_declaration) (method_declaration)] @function
[(type_spec) (type_alias)] @type
[(var_spec) (const_spec)] @variables

(func_literal) @closure
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)] @scope
[(expression_case) (type_case) (default_case) (communication_case)] @scope @branch
(if_statement consequence: (_) @branch)
(if_statement alternative: (_) @branch)
[(short_var_declaration) (receive_statement)] @shortVariables
(range_clause) @range
(type_switch_statement alias: (_)) @typeSwitch

(call_expression) @call
(type_conversion_expression type: (generic_type)) @genericCall
(keyed_element) @keyedElement
(parameter_declaration name: (_) @parameterName)
(variadic_parameter_declaration name: (_) @parameterName)
(assignment_statement) @assignment
(assignment_statement left: (expression_list (_) @written))
[(inc_statement (_) @written) (dec_statement (_) @written)]
(unary_expression operator: "&" operand: (selector_expression) @written)
(selector_expression) @selector
(qualified_type) @qualifiedType
(type_identifier) @typeName
(identifier) @name
