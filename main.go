// Command function-talos-cluster is a Crossplane composition function for Talos
// Linux clusters, the steps that its Jobs run, a renderer, a planner and an importer.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	function "github.com/crossplane/function-sdk-go"
	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/importer"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/plan"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/server"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A release sets these when it is linked.
var (
	version   = "dev"
	stepImage = "ghcr.io/functiontaloscluster/function-talos-cluster:dev"
)

func composer() *compose.Composer {
	return &compose.Composer{Providers: all.Providers(), StepImage: stepImage, Now: time.Now, GenerateBundle: pki.GenerateBundle}
}

type cli struct {
	Serve   serveCmd         `cmd:"" default:"withargs" help:"Serve the function to Crossplane. This is the default."`
	Render  renderCmd        `cmd:"" help:"Print what a cluster is composed of, with no Crossplane and no Docker."`
	Plan    planCmd          `cmd:"" help:"Print what an edit would do to a cluster, with no keys and no cluster."`
	Import  importCmd        `cmd:"" help:"Print a TalosCluster and its Secrets for a running cluster, from a control plane's machine config."`
	Step    stepCmd          `cmd:"" help:"Run one step, as a Job does."`
	Version kong.VersionFlag `help:"Print the version."`
}

type serveCmd struct {
	Debug              bool   `short:"d" help:"Log each call."`
	Network            string `default:"tcp" help:"Network to listen on."`
	Address            string `default:":9443" help:"Address to listen on."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt of its clients."`
	Insecure           bool   `help:"Serve without mutual TLS, and ignore --tls-certs-dir."`
	MaxRecvMessageSize int    `default:"64" help:"Largest request, in MiB."`
	MetricsAddress     string `default:":8080" help:"Address of the Prometheus metrics. Empty turns them off."`
}

func (c *serveCmd) Run() error {
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	if c.Insecure {
		c.TLSCertsDir = ""
	} else if c.TLSCertsDir == "" {
		return errors.New("cannot serve without certificates: set --tls-certs-dir, or --insecure for development; to see what a cluster is composed of, use the render command")
	}
	f := &Function{composer: composer(), log: log}
	if f.composer.Build, err = buildIdentity(); err != nil {
		log.Info("Machine configs are generated on every call", "error", err)
	}
	server.TuneCollector(os.Getenv)
	return server.Serve(f,
		function.Listen(c.Network, c.Address),
		function.MTLSCertificates(c.TLSCertsDir),
		function.Insecure(c.Insecure),
		function.MaxRecvMessageSize(c.MaxRecvMessageSize<<20),
		function.WithMetricsServer(c.MetricsAddress))
}

type renderCmd struct {
	Cluster     string `arg:"" help:"File with a TalosCluster or a TalosClusterClaim. Any one file may be -, for standard input."`
	Input       string `placeholder:"FILE" help:"The pipeline step's Input, or a Composition that has it."`
	Environment string `placeholder:"FILE" help:"The cluster's EnvironmentConfig, if the Input has an environmentKey."`
	Observed    string `placeholder:"FILE" help:"Composed resources that exist, such as an earlier output. There is then no preview."`
	Required    string `placeholder:"FILE" help:"Secrets and other objects that the function may ask for."`
	Configs     string `placeholder:"DIR" help:"Also write the decoded machine configs here."`
	Redact      bool   `help:"Mask key material, so that two runs can be compared and shared."`
}

func (c *renderCmd) Run() error {
	// The process ends long before it could run out of memory.
	debug.SetGCPercent(400)
	return render.Files(composer(), render.Options(*c), os.Stdout, os.Stderr)
}

type planCmd struct {
	Cluster         string `arg:"" help:"File with the TalosCluster or TalosClusterClaim after the edit. Any one file may be -, for standard input."`
	From            string `placeholder:"FILE" help:"The same before the edit, or the output of kubectl get -o yaml. Without it, the cluster is new."`
	Input           string `placeholder:"FILE" help:"The pipeline step's Input, or a Composition that has it."`
	FromInput       string `placeholder:"FILE" help:"The Input before the edit, if the edit changes it."`
	Environment     string `placeholder:"FILE" help:"The cluster's EnvironmentConfig, if the Input has an environmentKey."`
	FromEnvironment string `placeholder:"FILE" help:"The EnvironmentConfig before the edit, if the edit changes it."`
	Output          string `short:"o" enum:"text,markdown,json" default:"text" help:"One of ${enum}."`
}

func (c *planCmd) Run() error {
	debug.SetGCPercent(400)
	return plan.Files(composer(), plan.Options(*c), os.Stdout)
}

type importCmd struct {
	Config    string `arg:"" help:"File with a control plane's machine config. Any one file may be -, for standard input."`
	Name      string `required:"" help:"Name of the TalosCluster."`
	Namespace string `help:"Namespace of the TalosCluster and its Secrets. Default: none is written."`

	Provider     string   `help:"The cloud: hcloud, gcp or scaleway."`
	Network      string   `placeholder:"ID" help:"The private network that the cluster runs on."`
	CIDR         string   `name:"cidr" placeholder:"RANGE" help:"The range for new nodes: a free one, or at Scaleway the network's."`
	NetworkRange string   `placeholder:"RANGE" help:"For hcloud: the network's whole range."`
	Project      string   `placeholder:"ID" help:"For gcp: the project."`
	Subnetwork   string   `placeholder:"NAME" help:"For gcp: a subnetwork that holds --cidr. Default: one is created."`
	Reachable    bool     `help:"The management cluster can route to the private addresses."`
	Credentials  string   `placeholder:"SECRET" help:"Name of the Secret with the cloud's credentials."`
	Images       []string `name:"image" placeholder:"[ARCH=]ID" help:"A Talos disk image of your own. Default: one is built."`
	AllowedCIDRs []string `name:"allowed-cidrs" placeholder:"RANGE" help:"Who may reach the new nodes' Kubernetes and Talos APIs."`

	Zones            []string `placeholder:"ZONE" help:"Where new nodes run."`
	ControlPlaneType string   `placeholder:"TYPE" help:"Machine type of new control planes."`
	WorkerType       string   `placeholder:"TYPE" help:"Machine type of new workers."`
	ControlPlanes    *int64   `placeholder:"N" help:"Number of new control planes. Default: as many as there are, made odd."`
	Workers          *int64   `placeholder:"N" help:"Number of new workers. Default: as many as there are."`

	Nodes             string   `placeholder:"FILE" help:"The output of kubectl get nodes -o yaml, or -o json."`
	ControlPlaneNodes []string `name:"control-plane-node" sep:"none" placeholder:"NAME=PRIVATE_IP[,PUBLIC_IP]" help:"A running control plane. Repeat it for each; it overrides an entry of --nodes."`
	WorkerNodes       []string `name:"worker-node" sep:"none" placeholder:"NAME=PRIVATE_IP" help:"A running worker. Repeat it for each; it overrides an entry of --nodes."`

	TalosVersion      string `placeholder:"VERSION" help:"What the cluster runs. Default: from --nodes, or else the config."`
	KubernetesVersion string `placeholder:"VERSION" help:"What the cluster runs. Default: from --nodes, or else the config."`
	Schematic         string `placeholder:"ID" help:"The nodes' Image Factory id. Default: from --nodes, or else the config."`
}

func (c *importCmd) Run() error { return importer.Files(importer.Options(*c), os.Stdout, os.Stderr) }

type stepCmd struct {
	Kind  string        `arg:"" enum:"${stepKinds}" help:"One of ${enum}."`
	Task  string        `required:"" placeholder:"FILE" help:"The task that the function wrote."`
	Poll  time.Duration `hidden:"" env:"STEP_POLL"`
	Grace time.Duration `hidden:"" env:"STEP_GRACE"`

	ScratchDir string `hidden:"" env:"STEP_SCRATCH_DIR"`

	// Where the step writes its report. Kubernetes gives every pod these.
	APIHost           string `hidden:"" env:"KUBERNETES_SERVICE_HOST"`
	APIPort           string `hidden:"" env:"KUBERNETES_SERVICE_PORT"`
	ServiceAccountDir string `hidden:"" env:"STEP_SERVICE_ACCOUNT_DIR" default:"/var/run/secrets/kubernetes.io/serviceaccount"`
}

// stepKinds lists the kinds of step as kong wants an enum.
func stepKinds() string {
	var names []string
	for _, kind := range task.Kinds() {
		names = append(names, string(kind))
	}
	return strings.Join(names, ",")
}

// A stepError gives the process a step's exit code.
type stepError struct {
	error
	code task.Code
}

func (e stepError) ExitCode() int { return int(e.code) }

func (c *stepCmd) Run() error {
	file, err := render.Open(c.Task)
	if err != nil {
		return stepError{err, task.BadTask}
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return stepError{err, task.BadTask}
	}
	t, err := task.Decode(data)
	if err == nil && string(t.Kind) != c.Kind {
		err = errors.Errorf("cannot %s with a task for %s", c.Kind, t.Kind)
	}
	if err != nil {
		return stepError{err, task.BadTask}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	env := step.Env{
		Poll: c.Poll, Grace: c.Grace, ScratchDir: c.ScratchDir,
		Management: stepenv.ManagementAPI{Host: c.APIHost, Port: c.APIPort, ServiceAccountDir: c.ServiceAccountDir},
	}
	if code := step.Run(ctx, t, env); code != task.Done {
		return stepError{fmt.Errorf("%s ended with code %d", t.Kind, code), code}
	}
	return nil
}

func kongOptions() []kong.Option {
	return []kong.Option{
		kong.Name("function-talos-cluster"), kong.Description("Talos Linux clusters from Crossplane."),
		kong.Vars{"version": version, "stepKinds": stepKinds()},
	}
}

func main() {
	ctx := kong.Parse(&cli{}, kongOptions()...)
	ctx.FatalIfErrorf(ctx.Run())
}
