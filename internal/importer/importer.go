// Package importer turns the machine config of a running cluster's control plane into a
// TalosCluster that adopts the cluster, and the Secrets that it needs.
package importer

import (
	"io"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
)

// Limits of the files. A config with large inline manifests has about 2 MiB, and talosctl prints it twice for each node.
const (
	maxConfigBytes = 16 << 20
	maxNodesBytes  = 32 << 20
)

// A Result is what an import gives.
type Result struct {
	// Manifests are the Secrets, and then the TalosCluster.
	Manifests []byte

	// Entries say what became of every setting of the config. A list may have one for each of its parts.
	Entries []Entry

	// Notes are what the user must know besides.
	Notes []string

	// Missing are the flags for whose lack there are placeholders.
	Missing []string
}

// Files imports the files that the options name. It prints nothing if it refuses them.
func Files(o Options, stdout, stderr io.Writer) error {
	if err := render.CheckStdin(o.Config, o.Nodes); err != nil {
		return err
	}
	config, err := readFile(o.Config, maxConfigBytes)
	if err != nil {
		return err
	}
	var nodes []byte
	if o.Nodes != "" {
		if nodes, err = readFile(o.Nodes, maxNodesBytes); err != nil {
			return err
		}
	}
	result, err := Import(o, config, nodes)
	if err != nil {
		return err
	}
	if _, err := stdout.Write(result.Manifests); err != nil {
		return err
	}
	_, err = io.WriteString(stderr, result.Report())
	return err
}

func readFile(name string, limit int64) ([]byte, error) {
	f, err := render.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err == nil && int64(len(data)) > limit {
		err = errors.Errorf("it is larger than %d MiB", limit>>20)
	}
	return data, errors.Wrapf(err, "cannot read %s", name)
}

// Import takes the content of the files that the options name. Its error lists all that it refuses, and quotes no value of the config.
func Import(o Options, config, nodeList []byte) (*Result, error) {
	o, problems := o.checked()
	nodes, nodeProblems := readNodes(o, nodeList)
	problems = append(problems, nodeProblems...)
	old, err := load(config)
	if err != nil {
		return nil, refusal(append(problems, err.Error()))
	}
	c := newConverter(o, old, nodes)
	if problems = slices.Concat(old.refusals(), c.readVersions(), problems); len(problems) > 0 {
		return nil, refusal(problems)
	}
	if err := c.convert(); err != nil {
		return nil, err
	}
	manifests, err := c.manifests()
	if err != nil {
		return nil, errors.Wrap(err, "cannot write the manifests")
	}
	return &Result{Manifests: manifests, Entries: c.entries, Notes: c.notes, Missing: c.missing}, nil
}

func refusal(problems []string) error {
	return errors.New("cannot import the cluster:\n" + strings.Join(problems, "\n"))
}

// when returns the text if the condition holds.
func when(condition bool, text string) []string {
	if !condition {
		return nil
	}
	return []string{text}
}
