version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnil
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - whitespace
  settings:
    errcheck:
      # Printing to a terminal has no better place to report to.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocritic:
      # An *lua.LState is called L by convention.
      disabled-checks: [captLocal]
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # What is written is closed and checked in line; a deferred Close is of something read.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)$'
      # Tests of suggestions misspell on purpose.
      - linters: [misspell]
        path: _test\.go$

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tallow]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
