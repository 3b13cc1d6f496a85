"""The C++ and CUDA front end. It needs no compiler, since the code may not compile."""
