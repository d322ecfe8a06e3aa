(namespace_definition) @namespace
(namespace_use_clause) @import
[(class_declaration) (interface_declaration) (trait_declaration) (enum_declaration) (anonymous_class)] @type
[(use_instead_of_clause) (use_as_clause)] @traitRule
[(function_definition) (method_declaration)] @function
[(anonymous_function) (arrow_function)] @closure
[(property_declaration) (property_promotion_parameter)] @properties
(property_hook) @hook
[(const_element) (enum_case)] @constant
(function_call_expression) @declaringCall @assertion @call

(if_statement body: (_) @branch)
[(else_if_clause) (else_clause) (case_statement) (default_statement) (catch_clause)] @branch
[(match_conditional_expression) (match_default_expression)] @branch
(conditional_expression body: (_) @branch)
(conditional_expression alternative: (_) @branch)
[(foreach_statement body: (_) @branch) (for_statement body: (_) @branch) (while_statement body: (_) @branch)]
[(assignment_expression) (reference_assignment_expression) (augmented_assignment_expression)] @assignment
(foreach_statement) @loop
(catch_clause name: (_)) @caught
(return_statement) @result
[(if_statement) (else_if_clause) (while_statement)] @guard
[(conditional_expression) (binary_expression) (case_statement) (match_conditional_expression)] @inlineGuard
(comment) @annotatedVariable @comment

[(member_call_expression) (nullsafe_member_call_expression) (scoped_call_expression)] @assertion @call
(object_creation_expression) @creation
(attribute) @attribute
[(member_access_expression) (nullsafe_member_access_expression) (scoped_property_access_expression)] @property
(class_constant_access_expression) @classConstant
(named_type) @typeName
(array_creation_expression) @callableArray
[(include_expression) (include_once_expression) (require_expression) (require_once_expression)] @inclusion
(name) @name
