[
  (constructor_declaration name: (_) @name)
  (compact_constructor_declaration name: (_) @name)
  (annotation_type_element_declaration name: (_) @name)
] @definition.method
[
  (enum_declaration name: (_) @name)
  (record_declaration name: (_) @name)
  (annotation_type_declaration name: (_) @name)
] @definition.class
