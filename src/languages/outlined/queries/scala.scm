(class_definition name: (_) @name) @class
[(object_definition name: (_) @name) (package_object name: (_) @name)] @class
(trait_definition name: (_) @name) @trait
(enum_definition name: (_) @name) @enum
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @enumMember
(type_definition name: (_) @name) @type

(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @function
(val_definition pattern: [(identifier) @name (identifiers (identifier) @name) (tuple_pattern (identifier) @name)]) @variable
(var_definition pattern: [(identifier) @name (identifiers (identifier) @name)]) @variable
[(val_declaration name: (_) @name) (var_declaration name: (_) @name) (given_definition name: (_) @name)] @variable
(class_parameter name: (_) @name) @field

[(template_body) (enum_body) (with_template_body)] @body
[(block) (indented_block) (case_block) (lambda_expression) (instance_expression)] @scope
(annotation) @attribute

(call_expression function: [
  (identifier) @call
  (field_expression field: (_) @call)
  (generic_function function: [(identifier) @call (field_expression field: (_) @call)])
])
