(function_declaration name: (_) @path) @function
(variable_declaration (assignment_statement (variable_list . (_) @path) (expression_list . (function_definition)))) @function
(assignment_statement (variable_list . [(identifier) (dot_index_expression)] @path) (expression_list . (function_definition))) @function
(field name: (identifier) @name value: (function_definition)) @function
(variable_declaration (assignment_statement (variable_list (identifier) @name) (expression_list . (function_call name: (_) @callee))) (#match? @callee "^require$")) @ignored
(variable_declaration [(variable_list (identifier) @name) (assignment_statement (variable_list (identifier) @name))]) @variable
(assignment_statement (variable_list . [(identifier) (dot_index_expression)] @path) (expression_list . (table_constructor))) @variable

[(block) (table_constructor)] @body
(block) @scope

(function_call name: [(identifier) @call (dot_index_expression field: (_) @call) (method_index_expression method: (_) @call)])
