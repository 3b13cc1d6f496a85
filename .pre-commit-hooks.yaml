# Serial, since a fix in one file can depend on the others.
- id: tensor-migrate-check
  name: tensor-migrate check
  description: Fail on tensor code that is left to migrate.
  entry: tensor-migrate check --force-exclude
  language: python
  files: &sources (\.(pyi?|ipynb|cc|cpp|cxx|c\+\+|cuh?|h|hh|hpp|hxx|inl|ipp|tpp|C|CC|CPP|CXX|C\+\+|CUH?|H|HH|HPP|HXX|INL|IPP|TPP|cmake)|(^|/)CMakeLists\.txt)$
  require_serial: true

- id: tensor-migrate-fix
  name: tensor-migrate run
  description: Apply the safe fixes, and fail on what is left.
  entry: tensor-migrate run --force-exclude
  language: python
  files: *sources
  require_serial: true
