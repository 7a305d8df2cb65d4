package robotinstall

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const maxReply = 1 << 20

// A robot calls the Robot webservice about one server.
type robot struct {
	client               *http.Client
	base, user, password string
	number               string

	// denied is returned for every call after a 401. Three failed logins make Robot
	// block this address, for all clusters.
	denied error
}

func newRobot(spec task.Installation, env stepenv.Env) *robot {
	return &robot{
		client: &http.Client{
			// On a kept connection the transport would repeat requests by itself.
			Transport:     &http.Transport{DialContext: env.Dial, DisableKeepAlives: true},
			Timeout:       requestTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		base:     strings.TrimRight(spec.RobotURL, "/"),
		user:     strings.TrimRight(spec.User, "\r\n"),
		password: strings.TrimRight(spec.Password, "\r\n"),
		number:   strconv.FormatInt(spec.Number, 10),
	}
}

// A robotError keeps only the status and the code, because replies hold passwords.
type robotError struct {
	Status int    `json:"-"`
	Code   string `json:"code"`
}

func (e robotError) Error() string { return fmt.Sprintf("Robot answers %d %.64q", e.Status, e.Code) }

// robotCode is the form of Robot's error codes. A proxy in between could send anything.
var robotCode = regexp.MustCompile(`^[A-Z_]{1,64}$`)

// ReportedCause makes the error a failure.Reportable.
func (e robotError) ReportedCause() string {
	return strings.TrimSpace(fmt.Sprintf("Robot answers %d %s", e.Status, robotCode.FindString(e.Code)))
}

func (e robotError) transient() bool {
	rateLimited := e.Status == http.StatusTooManyRequests || (e.Status == http.StatusForbidden && e.Code == "RATE_LIMIT_EXCEEDED")
	return rateLimited || e.Status == http.StatusConflict || e.Status >= http.StatusInternalServerError
}

func notFound(err error) bool {
	var e robotError
	return errors.As(err, &e) && e.Status == http.StatusNotFound
}

// A reply has the one object that the call is about.
type reply struct {
	Error  robotError `json:"error"`
	Server *server    `json:"server"`
	Rescue *rescue    `json:"rescue"`
}

type server struct {
	IP     string `json:"server_ip"`
	Rescue bool   `json:"rescue"`
	Reset  bool   `json:"reset"`
}

type rescue struct {
	Active     bool    `json:"active"`
	Authorized keyList `json:"authorized_key"`
	HostKeys   keyList `json:"host_key"`
}

type keyList []listedKey

type listedKey struct {
	Key struct {
		Fingerprint string `json:"fingerprint"`
	} `json:"key"`
}

// has knows both of Robot's notations: MD5 for users' keys, SHA-256 for hosts'.
func (l keyList) has(key ssh.PublicKey) bool {
	return slices.ContainsFunc(l, func(k listedKey) bool {
		listed := strings.TrimPrefix(strings.TrimRight(k.Key.Fingerprint, "="), "SHA256:")
		return "SHA256:"+listed == ssh.FingerprintSHA256(key) || listed == ssh.FingerprintLegacyMD5(key)
	})
}

func (r *robot) call(ctx context.Context, method, path string, form url.Values) (reply, error) {
	if r.denied != nil {
		return reply{}, r.denied
	}
	// A probe that ran out of time looks like a closed port. No reset may follow it.
	if deadline.Err(ctx) != nil {
		return reply{}, failure.Wrapf(context.Cause(ctx), "cannot reach Robot")
	}
	req, err := http.NewRequestWithContext(ctx, method, r.base+path, strings.NewReader(form.Encode()))
	if err != nil {
		return reply{}, fatal(task.BadTask, "cannot %s %s at the task's robotURL", method, path)
	}
	req.SetBasicAuth(r.user, r.password)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	rsp, err := r.client.Do(req)
	if err != nil {
		return reply{}, failure.Wrapf(err, "cannot reach Robot")
	}
	defer rsp.Body.Close()

	var out reply
	err = json.NewDecoder(io.LimitReader(rsp.Body, maxReply)).Decode(&out)
	out.Error.Status = rsp.StatusCode
	switch {
	case rsp.StatusCode == http.StatusUnauthorized:
		r.denied = fatal(task.RobotRefused, "cannot log in to Robot: it takes a webservice user and its password, not the account's login")
		return reply{}, r.denied
	case rsp.StatusCode < http.StatusMultipleChoices:
		return out, failure.Wrapf(err, "cannot read Robot's reply to %s %s", method, path)
	case out.Error.transient() || deadline.Err(ctx) != nil || errors.Is(err, io.ErrUnexpectedEOF): // A truncated reply has no code.
		return reply{}, failure.Wrapf(out.Error, "cannot %s %s", method, path)
	}
	return reply{}, fatal(task.RobotRefused, "cannot %s %s: %w", method, path, out.Error)
}

func (r *robot) server(ctx context.Context) (*server, error) {
	out, err := r.call(ctx, http.MethodGet, "/server/"+r.number, nil)
	if err == nil && out.Server == nil {
		return nil, failure.Errorf("cannot find the server in Robot's reply")
	}
	return out.Server, err
}

func (r *robot) ensureKey(ctx context.Context, key ssh.PublicKey) error {
	fingerprint := ssh.FingerprintLegacyMD5(key)
	if _, err := r.call(ctx, http.MethodGet, "/key/"+fingerprint, nil); !notFound(err) {
		return err
	}
	_, err := r.call(ctx, http.MethodPost, "/key", url.Values{
		"name": {"talos-install-" + strings.ReplaceAll(fingerprint, ":", "")[:12]},
		"data": {strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))},
	})
	return err
}

func (r *robot) rescuePath() string { return "/boot/" + r.number + "/rescue" }

func (r *robot) rescue(ctx context.Context, path string) (*rescue, error) {
	out, err := r.call(ctx, http.MethodGet, path, nil)
	if err == nil && out.Rescue == nil {
		return nil, failure.Errorf("cannot find the rescue system in Robot's reply")
	}
	return out.Rescue, err
}

// arm activates the rescue system for the next boot. It replaces an earlier
// activation, which may lack the key or be about to expire.
func (r *robot) arm(ctx context.Context, key ssh.PublicKey) error {
	if err := r.disarm(ctx, nil); err != nil {
		return err
	}
	_, err := r.call(ctx, http.MethodPost, r.rescuePath(), url.Values{
		"os":               {"linux"},
		"authorized_key[]": {ssh.FingerprintLegacyMD5(key)},
	})
	return err
}

// disarm deactivates the rescue system if it was activated for the key. A nil key matches any activation.
func (r *robot) disarm(ctx context.Context, key ssh.PublicKey) error {
	now, err := r.rescue(ctx, r.rescuePath())
	if err != nil || !now.Active {
		return err
	}
	if key != nil && !now.Authorized.has(key) {
		return nil
	}
	_, err = r.call(ctx, http.MethodDelete, r.rescuePath(), nil)
	return err
}

func (r *robot) reset(ctx context.Context) error {
	_, err := r.call(ctx, http.MethodPost, "/reset/"+r.number, url.Values{"type": {"hw"}})
	return err
}

// hostKeys are made when the rescue system boots, so the activation has none.
func (r *robot) hostKeys(ctx context.Context) (keyList, error) {
	last, err := r.rescue(ctx, r.rescuePath()+"/last")
	if notFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return last.HostKeys, nil
}
