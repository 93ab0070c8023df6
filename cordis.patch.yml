- insert:
    - id: hashline
      name: dsh-hashline
