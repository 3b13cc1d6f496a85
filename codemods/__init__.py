"""What to change: text in, findings and edits out. Nothing here prints or writes."""
