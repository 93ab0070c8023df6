; Go's own tag query drops a method's receiver.
(function_declaration name: (_) @name) @definition.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @scope)) name: (_) @name) @definition.method
(method_elem name: (_) @name) @definition.method
[(type_spec name: (_) @name) (type_alias name: (_) @name)] @definition.type
(source_file (const_declaration (const_spec . name: (_) @name) @definition.constant))
(source_file (var_declaration (var_spec . name: (_) @name) @definition.constant))
(source_file (var_declaration (var_spec_list (var_spec . name: (_) @name) @definition.constant)))
