version: "2"

run:
  build-tags: [e2e, bench]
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
        # Imports go one way. Each rule keeps one layer from being imported by the layers below it.
        layer-01:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/record, desc: &upwards it is a later stage}
        layer-02:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/backoff, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/spec, desc: *upwards}
        layer-03:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/cluster, desc: *upwards}
        layer-04:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/state, desc: *upwards}
        layer-05:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/membership, desc: *upwards}
        layer-06:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/provider, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/rollout, desc: *upwards}
        layer-07:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/addon, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/observed, desc: *upwards}
        layer-08:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/resource, desc: *upwards}
        layer-09:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/pki, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite, desc: *upwards}
        layer-10:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,pki,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig, desc: *upwards}
        layer-11:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,pki,machineconfig,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/accepted, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/access, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/autoscaler, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/backup, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/protection, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/scale, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/volume, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/userdata, desc: *upwards}
        layer-12:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,pki,machineconfig,accepted,access,backup,protection,scale,autoscaler,volume,userdata,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/job, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/status, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/teardown, desc: *upwards}
        layer-13:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,pki,machineconfig,accepted,access,backup,protection,scale,autoscaler,volume,userdata,job,status,teardown,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/compose, desc: *upwards}
        layer-14:
          files: ["**/internal/{digest,errlist,naming,workload,object,task,record,backoff,spec,cluster,state,membership,provider,rollout,addon,observed,resource,pki,machineconfig,accepted,access,backup,protection,scale,autoscaler,volume,userdata,job,status,teardown,compose,step}/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/render, desc: *upwards}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/forecast, desc: *upwards}
        layer-15:
          files: ["**/internal/**", "!**/internal/plan/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/plan$, desc: *upwards}
        pure:
          files: ["**/internal/**", "!**/internal/step/**", "!**/internal/render/**", "!**/providertest/**", "!$test"]
          deny:
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/step$, desc: only steps dial anything}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/step/, desc: only steps dial anything}
          - {pkg: github.com/functiontaloscluster/function-talos-cluster/internal/stagetest, desc: it is for tests}
          - {pkg: os$, desc: the function reads no file and no environment}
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
