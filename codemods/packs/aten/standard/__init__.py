"""The C++ standard that build files ask for. These rules read Python and CMake, not C++."""
