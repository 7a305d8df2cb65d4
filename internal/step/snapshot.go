package step

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/api/common"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// stallTimeout ends a transfer that has stopped moving, so that there is time left for another try.
	stallTimeout = 4 * callTimeout

	uploadChunk = 64 << 10
)

// A snapshotStream reads a snapshot from a member. Unlike machinery's reader, it does not take a timeout for the end.
type snapshotStream struct {
	stream machineapi.MachineService_EtcdSnapshotClient
	close  context.CancelFunc
	unread []byte
}

func (m *machine) openSnapshot(ctx context.Context) (*snapshotStream, error) {
	ctx, cancel := context.WithCancel(m.routed(ctx))
	defer time.AfterFunc(stallTimeout, cancel).Stop()
	stream, err := m.client.MachineClient.EtcdSnapshot(ctx, &machineapi.EtcdSnapshotRequest{})
	if err != nil {
		cancel()
		return nil, failure.WithCode(task.BadSnapshot, m.cannot("take a snapshot of etcd on", err))
	}
	return &snapshotStream{stream: stream, close: cancel}, nil
}

func (s *snapshotStream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		stalled := time.AfterFunc(stallTimeout, s.close)
		data, err := s.stream.Recv()
		stalled.Stop()
		if err != nil {
			return 0, err
		}
		if problem := data.GetMetadata().GetError(); problem != "" {
			return 0, failure.Errorf("Talos reports an error%s", failure.LogOnly(": %s", problem))
		}
		s.unread = data.GetBytes()
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// sendSnapshot uploads one for a recovery. Machinery's own method would truncate it: that drops
// the bytes that a reader returns together with io.EOF, as a zip file's does.
func (m *machine) sendSnapshot(ctx context.Context, snapshot io.Reader) error {
	// Cancelling the stream makes Talos delete what it has of a broken upload.
	ctx, cancel := context.WithCancel(m.routed(ctx))
	defer cancel()
	stalled := time.AfterFunc(stallTimeout, cancel)
	defer stalled.Stop()
	stream, err := m.client.MachineClient.EtcdRecover(ctx)
	if err != nil {
		return err
	}
	for err == nil {
		// gRPC may still read a message after it has been sent, so none is reused.
		chunk := make([]byte, uploadChunk)
		var n int
		if n, err = snapshot.Read(chunk); n > 0 {
			// If Talos has ended the stream this is io.EOF, and the reply has the reason.
			err = cmp.Or(stream.Send(&common.Data{Bytes: chunk[:n]}), err)
		}
		stalled.Reset(stallTimeout)
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	_, err = client.FilterMessages(stream.CloseAndRecv())
	return err
}
