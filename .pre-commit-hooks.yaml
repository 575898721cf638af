- id: stvalidate
  name: Sion Tower levels
  description: Checks every level that the commit or merge can break.
  entry: tools/pre-commit-hook
  language: script
  files: (_scene|_info|/bodyCatalog|/levels)\.xml$
  # pre-commit names no deleted files, and a deleted mesh breaks a level.
  always_run: true
  # No stages are named: by default it runs at pre-merge-commit too, whose name differs by version.
  require_serial: true
