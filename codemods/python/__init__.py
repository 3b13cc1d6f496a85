"""The Python front end: parsing, name resolution, receiver inference and imports."""
