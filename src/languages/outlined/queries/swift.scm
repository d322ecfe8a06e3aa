(class_declaration ["class" "actor"] name: (_) @name) @class
(class_declaration "struct" name: (_) @name) @struct
(class_declaration "enum" name: (_) @name) @enum
(class_declaration "extension" name: (_) @path) @block
(protocol_declaration name: (_) @name) @interface
[(typealias_declaration (type_identifier) @name) (associatedtype_declaration (type_identifier) @name)] @type
(enum_entry name: (simple_identifier) @name) @enumMember

(function_declaration name: [(simple_identifier) (custom_operator) "==" "!=" "<" ">" "<=" ">=" "+" "-" "*" "/" "+=" "-="] @name) @function
(protocol_function_declaration name: (simple_identifier) @name) @function
(init_declaration "init" @name) @constructor
(deinit_declaration "deinit" @name) @method
(subscript_declaration "subscript" @name) @method
(macro_declaration (simple_identifier) @name) @macro
(property_declaration name: (pattern (simple_identifier) @name)) @variable
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @variable

[(class_body) (enum_class_body) (protocol_body) (function_body) (computed_property) (willset_didset_block)] @body
(statements) @scope
(attribute) @attribute

(call_expression . (simple_identifier) @call)
(call_expression (navigation_expression (navigation_suffix (simple_identifier) @call)))
(call_expression (prefix_expression (simple_identifier) @call))
