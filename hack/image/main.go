// Image wraps a static binary in an image tarball like the Dockerfile's, with no
// Docker and no registry. The same binary gives the same bytes.
package main

import (
	"archive/tar"
	"bytes"
	"encoding/pem"
	"io"
	"log"
	"os"

	"github.com/crossplane/function-sdk-go/errors"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: image BINARY ARCHITECTURE TARBALL")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func build(binary, architecture, out string) error {
	files, err := filesystem(binary)
	if err != nil {
		return errors.Wrap(err, "cannot pack the files")
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil }, tarball.WithCompressedCaching)
	if err != nil {
		return errors.Wrap(err, "cannot make the layer")
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           "linux",
		Architecture: architecture,
		RootFS:       v1.RootFS{Type: "layers"},
		Config:       v1.Config{Entrypoint: []string{"/function"}, User: "65532:65532", ExposedPorts: map[string]struct{}{"9443/tcp": {}}},
	})
	if err != nil {
		return errors.Wrap(err, "cannot configure the image")
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return errors.Wrap(err, "cannot add the layer")
	}
	return errors.Wrap(tarball.WriteToFile(out, nil, image), "cannot write the image")
}

func filesystem(binary string) ([]byte, error) {
	program, err := os.ReadFile(binary) //nolint:gosec // The Makefile names the file.
	if err != nil {
		return nil, err
	}
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	for _, f := range []struct {
		name string
		mode int64
		data []byte
	}{
		{"etc/", 0o755, nil},
		{"etc/ssl/", 0o755, nil},
		{"etc/ssl/certs/", 0o755, nil},
		{"etc/ssl/certs/ca-certificates.crt", 0o644, roots()},
		{"function", 0o755, program},
	} {
		if err := w.WriteHeader(&tar.Header{Name: f.name, Mode: f.mode, Size: int64(len(f.data))}); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return buf.Bytes(), err
}

// roots are Mozilla's, for Robot's API. The build machine's own may hold private authorities.
func roots() []byte {
	var out []byte
	for root := range bundle.Roots() {
		// PEM cannot say that a root is trusted only up to a date.
		if root.Constraint == nil {
			out = append(out, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return out
}
