"""How ops are declared and run: their kinds, their forms, dtypes, output strides and results."""
