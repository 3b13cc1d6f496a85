"""How the names of C++ and CUDA files end. `.C` is C++, though `.c` is not."""

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".ipp", ".tpp")
USUAL_SUFFIXES = (*_HEADERS, ".cc", ".cpp", ".cxx", ".c++", ".cu")

HEADER_SUFFIXES = (*_HEADERS, *map(str.upper, _HEADERS))
SUFFIXES = (*USUAL_SUFFIXES, *map(str.upper, USUAL_SUFFIXES), ".C")
