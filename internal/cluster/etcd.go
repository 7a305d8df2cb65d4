package cluster

import (
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"filippo.io/age"
	"github.com/minio/minio-go/v7/pkg/s3utils"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	maxRecipients  = 16
	maxKeep        = 100000
	maxPrefixBytes = 512
)

// Backup says when etcd is backed up, and where to.
type Backup struct {
	Schedule Schedule

	// Store lacks the credentials, which are in the Secret CredentialsName.
	Store           task.Store
	CredentialsName string

	// Recipients are sorted, and in age's own spelling.
	Recipients []string

	// Keep is 0 if no backup is ever deleted.
	Keep                int
	RequiredForUpgrades bool
}

// A Restore is what etcd.restore asks for.
type Restore struct {
	// Token is a digest of the id, and Request of all that decides what the restore does.
	Token, Request string

	// Snapshot is the name of a backup, or task.Latest.
	Snapshot    string
	IdentityRef v1alpha1.SecretKeyRef
	Force       bool
}

func (b *builder) backup() {
	spec, path := b.cluster.Spec.Etcd.Backup, SpecPath("etcd", "backup")
	if spec == nil {
		return
	}
	backup := &Backup{
		Schedule: b.schedule(path.Child("schedule"), spec.Schedule, time.UTC), Store: b.store(path.Child("s3"), spec.S3),
		Recipients: b.recipients(path.Child("recipients"), spec.Recipients), RequiredForUpgrades: ptr.Deref(spec.RequiredForUpgrades, true),
	}
	if at := path.Child("credentialsRef", "name"); spec.CredentialsRef.Name == "" {
		b.Refuse(field.Required(at, "name a Secret with the keys access_key and secret_key"))
	} else {
		backup.CredentialsName = b.objectName(at, spec.CredentialsRef.Name)
	}
	if keep := spec.Keep; keep != nil && (*keep < 1 || *keep > maxKeep) {
		b.Refuse(field.Invalid(path.Child("keep"), *keep, fmt.Sprintf("use a number from 1 to %d, or remove the field to keep all backups", maxKeep)))
	} else {
		backup.Keep = int(ptr.Deref(keep, 0))
	}
	b.cluster.Backup = backup
}

// prefixSegment has the characters that every store takes in a key.
var prefixSegment = regexp.MustCompile(`^[-A-Za-z0-9_=][-A-Za-z0-9_=.]*$`)

func (v *validator) store(path *field.Path, s3 v1alpha1.S3) task.Store {
	store := task.Store{
		Endpoint: v.storeEndpoint(path.Child("endpoint"), s3.Endpoint), Region: strings.TrimSpace(s3.Region),
		Bucket: strings.TrimSpace(s3.Bucket), Prefix: strings.Trim(strings.TrimSpace(s3.Prefix), "/"),
	}
	v.token(path.Child("region"), store.Region)
	if store.Bucket == "" {
		v.Refuse(field.Required(path.Child("bucket"), "name a bucket that exists"))
	} else if s3utils.CheckValidBucketName(store.Bucket) != nil || !token.MatchString(store.Bucket) {
		v.Refuse(field.Invalid(path.Child("bucket"), store.Bucket, "use the bucket's name alone, without s3:// or a directory; a directory goes in prefix"))
	}
	badSegment := func(segment string) bool { return !prefixSegment.MatchString(segment) }
	if store.Prefix != "" && (len(store.Prefix) > maxPrefixBytes || slices.ContainsFunc(strings.Split(store.Prefix, "/"), badSegment)) {
		v.Refuse(field.Invalid(path.Child("prefix"), s3.Prefix, fmt.Sprintf("use a directory such as clusters/prod, of at most %d letters, digits and - _ = . /", maxPrefixBytes)))
	}
	return store
}

// storeEndpoint takes a host without a scheme for an https URL, as the stores' consoles print it.
func (v *validator) storeEndpoint(path *field.Path, text string) string {
	const form = "use the store's URL without the bucket, a path or credentials, such as https://s3.fr-par.scw.cloud"
	if text = strings.ToLower(strings.TrimSpace(text)); text == "" {
		v.Refuse(field.Required(path, form))
		return ""
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	text = strings.TrimRight(text, "/")
	u, err := url.Parse(text)
	isHTTP := err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != ""
	if !isHTTP || u.Path != "" || !plainURL.MatchString(text) {
		v.Refuse(field.Invalid(path, field.OmitValueType{}, form))
	}
	return text
}

// recipients quotes no value in an error, because it may be a secret key.
func (v *validator) recipients(path *field.Path, texts []string) []string {
	if len(texts) == 0 {
		v.Refuse(field.Required(path, "a backup holds the cluster's keys, and is always encrypted; list a public key from age-keygen"))
	}
	if !v.atMost(path, len(texts), maxRecipients, "recipients") {
		return nil
	}
	var out []string
	kinds := map[reflect.Type]bool{}
	for i, text := range texts {
		// The identity file has the public key after this label.
		text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "# public key: ")
		switch parsed, err := age.ParseRecipients(strings.NewReader(text)); {
		case strings.Contains(text, "age-secret-key-"):
			v.Refuse(field.Invalid(path.Index(i), field.OmitValueType{}, "this is a secret key, and whoever reads the spec now has it; make a new one, and list its public key, which starts with age1"))
		case err != nil || len(parsed) != 1:
			v.Refuse(field.Invalid(path.Index(i), field.OmitValueType{}, "use one public key from age-keygen, which starts with age1"))
		default:
			out, kinds[reflect.TypeOf(parsed[0])] = append(out, fmt.Sprint(parsed[0])), true
		}
	}
	if len(kinds) > 1 {
		v.Refuse(field.Invalid(path, field.OmitValueType{}, "age does not mix post-quantum keys with others; list only one kind"))
	}
	slices.Sort(out)
	return slices.Compact(out)
}

func (b *builder) restore() {
	c := b.cluster
	asked, path := c.Spec.Etcd.Restore, SpecPath("etcd", "restore")
	if asked == nil {
		return
	}
	id := strings.TrimSpace(string(asked.ID))
	if id == "" {
		b.Refuse(field.Required(path.Child("id"), "give it any text or number; the restore runs once for each"))
	}
	if c.Request.FromPlatform(path.Child("id")) || c.Request.FromPlatform(path.Child("force")) {
		b.Refuse(field.Forbidden(c.Request.PlatformPath("etcd", "restore"), "it would restore every cluster of the Composition; move it to the spec of one"))
	}
	r := &Restore{Token: digest.Hash(12, id), Force: asked.Force, IdentityRef: asked.IdentityRef}
	switch r.Snapshot, _ = Choice(strings.TrimSpace(asked.Snapshot), task.Latest); {
	case r.Snapshot == "":
		b.Refuse(field.Required(path.Child("snapshot"), "use the name of a backup, or latest"))
	case len(r.Snapshot) > maxPrefixBytes+task.MaxBackupNameBytes || task.OneLine(r.Snapshot, len(r.Snapshot)) != r.Snapshot:
		b.Refuse(field.Invalid(path.Child("snapshot"), field.OmitValueType{}, "use the name of a backup as the bucket lists it, or latest"))
	}
	if r.IdentityRef.Name == "" {
		b.Refuse(field.Required(path.Child("identityRef", "name"), "name a Secret with the age identity of one of the backup's recipients"))
	} else {
		b.secretKeyRef(path.Child("identityRef"), &r.IdentityRef, "identity.txt")
	}
	r.Request, c.Restore = digest.Hash(12, id, r.Snapshot, strconv.FormatBool(r.Force)), r
	if b.previous.HasRestored(r.Token) {
		if r.Force {
			b.Warn("spec.etcd.restore has finished, and still has force; remove it, so that a management cluster that is restored from an older backup cannot run it again")
		}
		return
	}
	if c.Backup == nil {
		b.Refuse(field.Required(SpecPath("etcd", "backup"), "it says where etcd.restore finds the backup; add it"))
	}
	// Keys that the function has generated can be those of no backup, unless this very cluster has taken it.
	if !b.previous.Bootstrapped && c.Spec.Talos.SecretsRef == nil {
		b.Refuse(field.Required(SpecPath("talos", "secretsRef"), "a new cluster can be restored only with the old one's keys; put the backup's secrets.yaml in a Secret and name it here, or remove etcd.restore"))
	}
}
