(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @definition.method
[(type_alias_declaration name: (_) @name) (enum_declaration name: (_) @name)] @definition.type
[(internal_module name: (_) @name) (module name: (string) @name)] @definition.module
(ambient_declaration (_ (variable_declarator name: (identifier) @name) @definition.constant))
