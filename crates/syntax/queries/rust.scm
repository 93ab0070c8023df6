(function_signature_item name: (_) @name) @definition.method
[(const_item name: (_) @name) (static_item name: (_) @name)] @definition.constant
(impl_item type: (_) @name) @definition.implementation
