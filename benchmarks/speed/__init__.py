"""Time whole processes of the tool beside its peers. The status is 1 if a bar is missed."""
