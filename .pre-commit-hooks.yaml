- id: stvalidate
  name: Sion Tower levels
  description: Checks every level that the commit can break.
  entry: tools/pre-commit-hook
  language: script
  files: (_scene|_info|/bodyCatalog|/levels)\.xml$
  # pre-commit names no deleted files, and a deleted mesh breaks a level.
  always_run: true
  require_serial: true
