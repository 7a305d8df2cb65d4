// Package archive writes etcd backups to an S3 bucket, and fetches them again.
//
// A backup is one object: a zip file, encrypted with age. name.go and index.go define the stored format.
package archive

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// tries is how often one request is sent. The caller repeats whatever has failed with an error that is not final.
	tries = 3

	// cleanupTimeout bounds the removal of what a failed Write has stored. It fits in a pod's termination grace period.
	cleanupTimeout = 10 * time.Second
)

// A Bucket is a client of one Store.
type Bucket struct {
	s3        *minio.Core
	transport *http.Transport

	host, name string

	// dir is empty, or the Store's Prefix and a slash.
	dir string
}

// Open prepares a client that makes every connection with dial. It sends no request.
func Open(store task.Store, dial stepenv.Dialer) (*Bucket, error) {
	endpoint, err := url.Parse(store.Endpoint)
	if err != nil || (endpoint.Scheme != "https" && endpoint.Scheme != "http") || endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" {
		return nil, final(task.StoreFailed, "the store's endpoint is not an http or https URL without a path")
	}
	if s3utils.CheckValidBucketName(store.Bucket) != nil {
		return nil, final(task.StoreFailed, "%q is not the name of a bucket", store.Bucket)
	}
	// A Secret that was made from a file often ends with a newline.
	accessKey, secretKey := strings.TrimSpace(store.AccessKey), strings.TrimSpace(store.SecretKey)
	if accessKey == "" || secretKey == "" {
		return nil, final(task.StoreFailed, "the store's access key or secret key is empty")
	}
	transport, err := newTransport(store.CA, dial)
	if err != nil {
		return nil, err
	}
	// The default lookup puts the bucket in the host name for AWS, Google and Alibaba, and in the path for every other store.
	s3, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds:      credentials.NewStaticV4(accessKey, secretKey, ""),
		Secure:     endpoint.Scheme == "https",
		Region:     store.Region,
		Transport:  transport,
		MaxRetries: tries,
	})
	if err != nil {
		return nil, final(task.StoreFailed, "cannot use the store's endpoint %s%s", endpoint.Host, failure.LogOnly(": %v", err))
	}
	// Left alone, the client dials AWS's dual-stack host, which an egress rule for the endpoint does not allow.
	s3.SetS3EnableDualstack(strings.Contains(endpoint.Host, ".dualstack."))

	b := &Bucket{s3: s3, transport: transport, host: endpoint.Host, name: store.Bucket}
	if store.Prefix != "" {
		b.dir = store.Prefix + "/"
	}
	return b, nil
}

// Close ends the idle connections.
func (b *Bucket) Close() { b.transport.CloseIdleConnections() }

// place is the bucket and the prefix, for messages.
func (b *Bucket) place() string { return path.Join(b.name, b.dir) }

// list returns the backups directly under the prefix, the newest first.
func (b *Bucket) list(ctx context.Context) ([]backupName, error) {
	var names []backupName
	for object := range b.s3.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.dir}) {
		if object.Err != nil {
			return nil, b.failed("list the backups", object.Err)
		}
		if name, ok := b.backupAt(object.Key); ok {
			names = append(names, name)
		}
	}
	// A listing that is cancelled between two pages ends without an error.
	if err := deadline.Err(ctx); err != nil {
		return nil, b.failed("list the backups", err)
	}
	sortNewestFirst(names)
	return names, nil
}

// backupAt parses an object's key, if it is that of a backup directly under the prefix.
func (b *Bucket) backupAt(key string) (backupName, bool) {
	name, ok := strings.CutPrefix(key, b.dir)
	if !ok {
		return backupName{}, false
	}
	return parseName(name)
}

func (b *Bucket) remove(ctx context.Context, name string) error {
	err := b.s3.RemoveObject(ctx, b.name, b.dir+name, minio.RemoveObjectOptions{})
	if err == nil || isMissing(err) {
		// AWS answers 204 for an object that is gone already, and Google 404.
		return nil
	}
	return b.failed("delete a backup", err)
}

// cleanupContext outlasts ctx, whose end may be the reason for the cleanup.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}
