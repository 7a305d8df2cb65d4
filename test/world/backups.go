package world

// Identity is a throwaway age identity, and Recipient its public key.
const (
	Identity  = "AGE-SECRET-KEY-1YSSEKDEU6LK9VSLLUW9Q7W9WKVN7PQ6EEASQ2689NZZ5EZYE8S7SN4AKPU"
	Recipient = "age1pk2mgyx45n0zqzdwnna8g5qa5dwzcfrjfmepvzpc6kt5vlaa4e6q9udvn2"
)

// Backups is an edit that asks for a backup every six hours. PutBackupSecrets stores the Secrets that it names.
const Backups = `etcd: {backup: {schedule: "0 */6 * * *", s3: {endpoint: "https://s3.example.org", bucket: backups}, credentialsRef: {name: s3}, recipients: [` + Recipient + `]}}`

// PutBackupSecrets stores the Secret s3, and the Secret age for a restore.
func (w *World) PutBackupSecrets() *World {
	w.t.Helper()
	for _, secret := range Parse(w.t, `
{apiVersion: v1, kind: Secret, metadata: {name: s3}, stringData: {access_key: EXAMPLEaccessKEY, secret_key: EXAMPLEsecretKEY}}
---
{apiVersion: v1, kind: Secret, metadata: {name: age}, stringData: {identity.txt: `+Identity+`}}`) {
		w.Put(secret.With(text(w.Namespace()), "metadata", "namespace"))
	}
	return w
}

// Restore is an edit that asks for a restore.
func Restore(id, snapshot string) string {
	return "etcd: {restore: {id: " + id + ", snapshot: " + snapshot + ", identityRef: {name: age}}}"
}
