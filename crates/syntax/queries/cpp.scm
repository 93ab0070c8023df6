(function_declarator
  declarator: [(field_identifier) (qualified_identifier) (destructor_name) (operator_name) (template_function)] @name
) @definition.method
(function_definition declarator: [(operator_cast) (qualified_identifier)] @name) @definition.method
(class_specifier name: (_) @name body: (_)) @definition.class
(namespace_definition name: (_) @name) @definition.module
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @definition.type
