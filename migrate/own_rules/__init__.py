"""Rules that do not come with the tool: from settings, rule files and installed packages."""
