; The tag queries of C and C++ take every use of an enum or union for its definition.
(function_declarator declarator: (identifier) @name) @definition.function
[
  (struct_specifier name: (_) @name body: (_))
  (union_specifier name: (_) @name body: (_))
  (enum_specifier name: (_) @name body: (_))
] @definition.class
(type_definition declarator: (_) @name) @definition.type
(preproc_function_def name: (_) @name) @definition.macro
(declaration declarator: (init_declarator declarator: (_) @name value: (initializer_list))) @definition.constant
