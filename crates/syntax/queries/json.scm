; Every key of the root; below it keys that hold a collection; below those, keys of objects that hold objects.
(document (object (pair key: (_) @name) @definition.key))
(document (object (pair value: (object (pair key: (_) @name value: [(object) (array)]) @definition.key))))
(document (object (pair value: (object (pair value: (object
  (pair key: (_) @name value: (object (pair value: (object)))) @definition.key))))))
