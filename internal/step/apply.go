package step

import (
	"bytes"
	"context"
	"regexp"
	"strings"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

type applyMode = machineapi.ApplyConfigurationRequest_Mode

// apply sends the node's config, and returns the mode that Talos chose. The rest
// of the reply is dropped here, because it holds a diff of the config.
func (r *run) apply(ctx context.Context, m *machine, mode applyMode, dryRun bool) (applyMode, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	config := r.task.Configs[m.State.Revision]
	rsp, err := m.client.ApplyConfiguration(ctx, &machineapi.ApplyConfigurationRequest{Data: config, Mode: mode, DryRun: dryRun})
	if err == nil {
		return only(rsp.GetMessages()).GetMode(), nil
	}
	// Maintenance mode in Talos 1.12 gives a parse error no code.
	if client.StatusCode(err) == codes.InvalidArgument || strings.HasPrefix(message(err), "failed to parse config") {
		return mode, finalError{fail(task.ConfigRejected, "%s refuses config %s: %s", m.Name, m.State.Revision, scrub(message(err), config))}
	}
	return mode, fail(task.Unreachable, "cannot send %s its config: %s", m.Name, scrub(message(err), config))
}

var (
	quoted  = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`")
	word    = regexp.MustCompile(`[\w+/=.@-]{6,}`)
	yamlKey = regexp.MustCompile(`^[\s-]*([A-Za-z][\w.]{0,40}):(?: |$)`)
)

// scrub keeps what a refusal says, and drops what it repeats of the document: any
// diff, the values of quoted YAML, quotations, and words that occur in a value.
func scrub(refusal string, document []byte) string {
	refusal, _, _ = strings.Cut(refusal, "diff:")
	var kept []string
	for i, line := range strings.Split(refusal, "\n") {
		line = strings.TrimSpace(line)
		if i == 0 || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "line ") {
			kept = append(kept, mask(line, document))
		} else if key := yamlKey.FindStringSubmatch(line); key != nil {
			kept = append(kept, key[1]+":")
		}
	}
	return strings.Join(kept, " ")
}

func mask(line string, document []byte) string {
	has := func(s string) bool { return bytes.Contains(document, []byte(s)) }
	// The names of fields and kinds are what makes a refusal useful.
	harmless := func(s string) bool { return has("kind: "+s+"\n") || has(" "+s+":\n") || has(" "+s+": ") }
	line = quoted.ReplaceAllStringFunc(line, func(q string) string {
		if harmless(q[1 : len(q)-1]) {
			return q
		}
		return "***"
	})
	return word.ReplaceAllStringFunc(line, func(w string) string {
		plain := len(w) < 16 && strings.Trim(w, "abcdefghijklmnopqrstuvwxyz") == "" && !has(": "+w+"\n")
		if !plain && !harmless(w) && has(strings.TrimRight(w, ".")) {
			return "***"
		}
		return w
	})
}
