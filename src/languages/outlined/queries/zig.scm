(variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @struct
(variable_declaration . (identifier) @name [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @enum
(variable_declaration . (identifier) @name [(builtin_function) (field_expression)] @value (#match? @value "^@import\(")) @ignored
(variable_declaration "const" . (identifier) @name) @constant
(variable_declaration "var" . (identifier) @name) @variable
(function_declaration name: (_) @name) @function
(test_declaration [(string) (identifier)] @name) @test
(container_field name: (_) @name type: (_)) @field
(container_field name: (_) @name) @enumMember

(block) @body @scope

(call_expression function: [(identifier) @call (field_expression member: (_) @call)])
