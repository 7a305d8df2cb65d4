package archive

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"time"
)

// format is the version of the stored format. A reader ignores fields that it does not know, so adding one needs no new version.
const format = 1

// The entries of the zip file.
const (
	snapshotEntry = "etcd.snapshot"
	secretsEntry  = "secrets.yaml.age"
	manifestEntry = "cluster.yaml"
	indexEntry    = "backup.json"
)

// An index is the content of backup.json.
type index struct {
	Format int `json:"format"`

	// Backup is a description. It is signed as it is written, so that the HMAC does not depend on the reader's structs.
	Backup json.RawMessage `json:"backup"`

	HMAC string `json:"hmac"`
}

// A description says where a backup comes from, and what it holds.
type description struct {
	Time   time.Time `json:"time"`
	Origin origin    `json:"origin"`

	// Files has every entry but the index, by name.
	Files map[string]checksum `json:"files"`
}

// An origin is what is stored of a task.Origin.
type origin struct {
	ID         string            `json:"id"`
	Keys       string            `json:"keys"`
	Instance   string            `json:"instance"`
	Talos      string            `json:"talos"`
	Kubernetes string            `json:"kubernetes"`
	Settings   map[string]string `json:"settings"`
}

func (d description) name() backupName {
	return backupName{owner: owner{id: d.Origin.ID, keys: d.Origin.Keys, instance: d.Origin.Instance}, taken: d.Time}
}

// sign returns the content of backup.json.
func (d description) sign(key []byte) ([]byte, error) {
	described, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	i := index{Format: format, Backup: described}
	if i.HMAC, err = i.mac(key); err != nil {
		return nil, err
	}
	data, err := json.MarshalIndent(i, "", "  ")
	return append(data, '\n'), err
}

// mac is the HMAC-SHA256 of a line with the format, and the description without white space.
func (i index) mac(key []byte) (string, error) {
	signed := bytes.NewBufferString(fmt.Sprintf("function-talos-cluster backup %d\n", i.Format))
	if err := json.Compact(signed, i.Backup); err != nil {
		return "", err
	}
	mac := hmac.New(sha256.New, key)
	mac.Write(signed.Bytes())
	return hex.EncodeToString(mac.Sum(nil)), nil
}

func (i index) isSignedWith(key []byte) bool {
	want, err := i.mac(key)
	return err == nil && hmac.Equal([]byte(want), []byte(i.HMAC))
}

type checksum struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// A summer takes the checksum of what is written to it.
type summer struct {
	hash hash.Hash
	size int64
}

func newSummer() *summer { return &summer{hash: sha256.New()} }

func (s *summer) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	return s.hash.Write(p)
}

func (s *summer) sum() checksum {
	return checksum{Size: s.size, SHA256: hex.EncodeToString(s.hash.Sum(nil))}
}
