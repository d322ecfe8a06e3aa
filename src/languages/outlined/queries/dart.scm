(class_definition name: (_) @name) @class
(class_definition (mixin_application_class (identifier) @name)) @class
(mixin_declaration (identifier) @name) @trait
(extension_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @enum
(enum_constant name: (_) @name) @enumMember
(type_alias . (type_identifier) @name "=") @type

; The grammar gives a member one of two wrappers, and a function none. A constructor's last identifier is its name.
(method_signature (function_signature name: (_) @name)) @function
(declaration (function_signature name: (_) @name)) @function
(lambda_expression (function_signature name: (_) @name)) @function
(function_signature name: (_) @name) @function
[(method_signature (getter_signature name: (_) @name)) (declaration (getter_signature name: (_) @name))] @getter
[(method_signature (setter_signature name: (_) @name)) (declaration (setter_signature name: (_) @name))] @setter
(getter_signature name: (_) @name) @getter
(setter_signature name: (_) @name) @setter
(method_signature (operator_signature [(binary_operator) "[]" "[]=" "~"] @name)) @method
(method_signature [(constructor_signature (identifier) @name) (factory_constructor_signature (identifier) @name)]) @constructor
(declaration [
  (constructor_signature (identifier) @name)
  (constant_constructor_signature (identifier) @name)
  (factory_constructor_signature (identifier) @name)
  (redirecting_factory_constructor_signature (identifier) @name)
]) @constructor

(declaration (static_final_declaration_list (static_final_declaration . (identifier) @name))) @constant
(declaration (initialized_identifier_list (initialized_identifier . (identifier) @name))) @variable
(static_final_declaration_list (static_final_declaration . (identifier) @name)) @constant
(initialized_identifier_list (initialized_identifier . (identifier) @name)) @variable

[(class_body) (extension_body) (enum_body) (function_body) (initializers)] @body
[(function_body) (function_expression_body)] @scope
(annotation) @attribute
(program [(const_builtin) (final_builtin) (inferred_type) (type_identifier) (type_arguments) (function_type) "?" "late"] @prefix)

(selector (argument_part)) @arguments
(cascade_section (argument_part) @arguments)
