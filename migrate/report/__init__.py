"""What a command prints: Rich text for people, and one module per machine format."""
