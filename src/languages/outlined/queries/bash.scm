(function_definition name: (_) @name body: (_) @body) @function
(declaration_command (variable_assignment name: (variable_name) @name)) @variable
(variable_assignment name: (variable_name) @name) @variable

; What is assigned in these is not the script's own setting.
[(compound_statement) (subshell) (command) (command_substitution) (do_group) (if_statement) (case_statement) (list)] @scope

(command_name (word) @call (#match? @call "^[\w:.-]*\w$"))
