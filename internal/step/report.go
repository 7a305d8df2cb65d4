package step

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// All tries and the pauses between them take 10 seconds at most.
const (
	reportTries      = 3
	reportTryTimeout = 3 * time.Second
	reportPause      = 500 * time.Millisecond
)

// report writes the step's report, if the task asks for one and there is something
// to say. A failure is only logged, because the exit code is the verdict.
func report(ctx context.Context, t task.Task, env Env, found task.Report, stepErr error) {
	hasFindings := t.Kind == task.Check || t.Kind == task.Teardown || found.Backup != "" || len(found.Etcd) > 0
	nothingToSay := (stepErr == nil && !hasFindings) || errors.Is(stepErr, failure.ErrInterrupted)
	if t.Reporting == (task.Reporting{}) || nothingToSay {
		return
	}
	// A step that has succeeded may have left a warning as the cause.
	found.Step, found.Code, found.Cause = t.Reporting.Step, failure.Code(stepErr), cmp.Or(failure.Cause(stepErr), found.Cause)

	// The task's deadline may have passed, and a step that ran out of time has the most to explain.
	err := writeReport(context.WithoutCancel(ctx), t.Reporting, env, found.Sanitized())
	if err != nil {
		env.Logger().Printf("cannot write the report to Secret %s/%s: %v", t.Reporting.Namespace, t.Reporting.Secret, err)
	}
}

// A secretPatch is a JSON merge patch, which leaves the Secret's other keys alone.
type secretPatch struct {
	Data map[string][]byte `json:"data"`
}

// writeReport only patches. The step's token allows nothing else.
func writeReport(ctx context.Context, to task.Reporting, env Env, r task.Report) error {
	value, err := json.Marshal(r)
	if err != nil {
		return err
	}
	patch, err := json.Marshal(secretPatch{Data: map[string][]byte{to.Key: value}})
	if err != nil {
		return err
	}
	config, err := managementConfig(env)
	if err != nil {
		return err
	}
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return err
	}
	// Refusals are retried too, because a new RoleBinding takes a moment to apply.
	loop := wait.Loop{Log: env.Logger(), Poll: min(reportPause, cmp.Or(env.Poll, reportPause))}
	return loop.AtMost(ctx, reportTries, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, reportTryTimeout)
		defer cancel()
		_, err := client.Secrets(to.Namespace).Patch(ctx, to.Secret, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
		return err
	})
}

// managementConfig is rest.InClusterConfig with its inputs from env.
func managementConfig(env Env) (*rest.Config, error) {
	api := env.Management
	if slices.Contains([]string{api.Host, api.Port, api.ServiceAccountDir}, "") {
		return nil, errors.New("the management cluster's address or the service account's directory is not set")
	}
	token, err := os.ReadFile(filepath.Join(api.ServiceAccountDir, "token"))
	if err != nil {
		return nil, err
	}
	ca, err := os.ReadFile(filepath.Join(api.ServiceAccountDir, "ca.crt"))
	if err != nil {
		return nil, err
	}
	roots, err := cert.NewPoolFromBytes(ca)
	if err != nil {
		return nil, errors.Wrap(err, "cannot read ca.crt")
	}
	return &rest.Config{
		Host:        "https://" + net.JoinHostPort(api.Host, api.Port),
		BearerToken: strings.TrimSpace(string(token)),
		Transport:   &http.Transport{DialContext: env.Dial, TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true},
		UserAgent:   fieldManager, WarningHandler: rest.NoWarnings{},
	}, nil
}
