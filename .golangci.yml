version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # These are only read. Files that are written are closed in export.WriteFile, which checks.
        - (*os.File).Close
        - (io.ReadCloser).Close
        - (io.Closer).Close
        - (*database/sql.DB).Close
        - (*database/sql.Rows).Close
        - (github.com/parquet-go/parquet-go.ColumnChunkValueReader).Close
        # Messages, and writes to buffers whose Flush is checked.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      forbid:
        - pattern: ^any$
          msg: use a precise type
        - pattern: ^dialog\.(New|Show)FileSave$
          msg: it empties the chosen file; use askWhere
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    warn-unused: true

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - curbside
