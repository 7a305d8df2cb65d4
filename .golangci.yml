version: "2"

run:
  build-tags: [e2e]
  timeout: 20m

linters:
  default: standard
  enable:
  - asasalint
  - bidichk
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errname
  - errorlint
  - exptostd
  - forbidigo
  - gocheckcompilerdirectives
  - gochecknoinits
  - gocognit
  - gocritic
  - gosec
  - intrange
  - makezero
  - mirror
  - misspell
  - nakedret
  - nilerr
  - nilnesserr
  - nolintlint
  - nosprintfhostport
  - predeclared
  - reassign
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - usetesting
  - wastedassign
  settings:
    depguard:
      rules:
        tests:
          deny:
          - {pkg: github.com/stretchr/testify, desc: use table tests and go-cmp}
          - {pkg: github.com/onsi/ginkgo, desc: use table tests and go-cmp}
          - {pkg: github.com/onsi/gomega, desc: use table tests and go-cmp}
    forbidigo:
      analyze-types: true
      forbid:
      - {pattern: ^context\.Context\.Err$, msg: "it lags behind the clock, so use deadline.Err"}
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
      - G101 # fires on any constant named after a Secret's key
      - G115 # fires on every integer conversion
      - G117 # fires on encoding a task or a Secret, which is their purpose
      - G304 # the command line names files to read
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
    - path: _test\.go$
      linters: [gocognit, gosec, unparam]
    - path: ^test/
      linters: [gosec]
    - path-except: ^internal/step/
      linters: [forbidigo]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gci, gofumpt]
  settings:
    gci:
      sections:
      - standard
      - default
      - prefix(github.com/functiontaloscluster/function-talos-cluster)
