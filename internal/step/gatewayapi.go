package step

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"path"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/transport"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	downloadTimeout  = time.Minute
	maxDownloadBytes = 4 << 20

	annotationBundleVersion = "gateway.networking.k8s.io/bundle-version"
)

// installGatewayAPI applies the CRDs once it has them all. They are in no inventory, because no CRD is ever deleted.
func (a *applier) installGatewayAPI(ctx context.Context, files []task.Download) error {
	client := &http.Client{Transport: transport.New(a.dial, downloadTimeout), Timeout: downloadTimeout}
	defer client.CloseIdleConnections()
	crds := make([]*unstructured.Unstructured, len(files))
	for i, file := range files {
		if err := a.await(ctx, a.grace, func(ctx context.Context) (err error) {
			crds[i], err = download(ctx, client, file)
			return err
		}); err != nil {
			return failure.New(task.DownloadFailed, "cannot fetch %s: %w", path.Base(file.URL), err)
		}
	}
	return a.retry(ctx, func(ctx context.Context) error {
		return a.each(crds, func(crd *unstructured.Unstructured) error { return a.applyGatewayCRD(ctx, crd) })
	})
}

// applyGatewayCRD leaves alone a CRD that someone else has installed. It may be of the experimental channel, whose fields ours would drop from every object.
func (a *applier) applyGatewayCRD(ctx context.Context, crd *unstructured.Unstructured) error {
	live, err := a.get(ctx, refOf(crd))
	if err != nil {
		return refusal("apply", refOf(crd), err)
	}
	if live == nil || isOnlyOurs(live) {
		return a.applyEstablished(ctx, crd, manifestManager)
	}
	wanted := crd.GetAnnotations()[annotationBundleVersion]
	has, hasErr := version.ParseGeneric(live.GetAnnotations()[annotationBundleVersion])
	if needs, err := version.ParseGeneric(wanted); err != nil || hasErr != nil || has.LessThan(needs) {
		return failure.New(task.ObjectRejected, "%s was installed by other means, and Cilium needs %s of it; upgrade it the same way", refOf(crd).text(), wanted)
	}
	return nil
}

// isOnlyOurs reports whether nobody else has written a CRD's schema.
func isOnlyOurs(crd *unstructured.Unstructured) bool {
	for _, m := range crd.GetManagedFields() {
		if m.Manager != manifestManager && m.FieldsV1 != nil && bytes.Contains(m.FieldsV1.Raw, []byte(`"f:versions"`)) {
			return false
		}
	}
	return isManagedBy(crd, manifestManager)
}

func download(ctx context.Context, client *http.Client, file task.Download) (*unstructured.Unstructured, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, failure.Final(err)
	}
	rsp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer rsp.Body.Close()
	if rsp.StatusCode != http.StatusOK {
		return nil, failure.Errorf("the server answers %d %s", rsp.StatusCode, http.StatusText(rsp.StatusCode))
	}
	data, err := io.ReadAll(io.LimitReader(rsp.Body, maxDownloadBytes))
	if err != nil {
		return nil, err
	}
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != file.SHA256 {
		return nil, failure.Errorf("it is not the file that was released: its SHA-256 digest differs")
	}
	crd := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(data, crd); err != nil {
		return nil, failure.Final(err)
	}
	delete(crd.Object, "status")
	return crd, nil
}
