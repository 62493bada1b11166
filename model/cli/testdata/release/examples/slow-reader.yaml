# One reader and one writer of a row that is not cached yet.
cache: {write: db-then-delete}
script:
  - {read: 1}
  - {write: 1}
