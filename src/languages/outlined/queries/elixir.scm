; Every definition is a call of a macro.
(call target: (identifier) @macroName (arguments . (alias) @path) (#match? @macroName "^defmodule$")) @module
(call target: (identifier) @macroName (arguments . (alias) @path) (#match? @macroName "^defprotocol$")) @interface
(call target: (identifier) @macroName (arguments . (alias) @path) (#match? @macroName "^defimpl$")) @block
(call
  target: (identifier) @macroName
  (arguments
    . [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
    ])
  (#match? @macroName "^def(n|guard|delegate)?p?$")) @function
(call
  target: (identifier) @macroName
  (arguments
    . [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
    ])
  (#match? @macroName "^defmacrop?$")) @macro
(call target: (identifier) @macroName (arguments . (string) @name) (#match? @macroName "^(test|describe|property)$")) @test
(unary_operator
  operand: (call target: (identifier) @tag (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))
  (#match? @tag "^(typep?|opaque)$")) @type
(unary_operator
  operand: (call target: (identifier) @tag (arguments (binary_operator left: (call target: (identifier) @name))))
  (#match? @tag "^(macro)?callback$")) @function
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @name (arguments))
  (#match? @name "^(?!((module|type)?doc|spec|impl|typep?|opaque|(macro)?callback|optional_callbacks|behaviour|derive|deprecated|enforce_keys|compile|(before|after)_compile|dialyzer|external_resource|(module|describe)?tag)$)")) @constant

(do_block) @body
(unary_operator operator: "@" operand: (call target: (identifier) @tag) (#match? @tag "^(doc|typedoc|spec|impl|deprecated|tag)$")) @attribute
(unary_operator operator: "@" operand: (call target: (identifier) @tag (arguments [(string) (sigil)])) (#match? @tag "^(module|type)?doc$")) @doc

(call
  target: (identifier) @call
  (#match? @call "^(?!(def(p|n|module|macrop?|guardp?|impl|struct|delegate)?|if|unless|case|cond|with|for|try|quote|unquote|moduledoc|typep?|callback|behaviour|import|alias|require)$)"))
(call target: (dot right: (identifier) @call) (arguments))
