; JavaScript's own tag query lacks constructors, private members and constants, and is slow on runs of comments.
[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @definition.function
(method_definition name: (_) @name) @definition.method
[(class_declaration name: (_) @name) (class name: (_) @name)] @definition.class

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(assignment_expression
  left: [(identifier) (member_expression)] @name
  right: [(arrow_function) (function_expression) (generator_function)]) @definition.function
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)]) @definition.method
(export_statement "default" @name value: [(arrow_function) (function_expression)]) @definition.function
(export_statement "default" @name value: [(class !name) (object) (call_expression)]) @definition.constant

(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @definition.constant))
((program (_ (variable_declarator name: (identifier) @name value: (_) @value) @definition.constant))
  (#not-match? @value "^require\\("))

((call_expression function: (identifier) @callee arguments: (arguments . (string) @name)) @definition.module
  (#any-of? @callee "describe" "suite"))
((call_expression function: (identifier) @callee arguments: (arguments . (string) @name (_))) @definition.function
  (#any-of? @callee "it" "test"))
