package server

import (
	"context"

	"golang.org/x/sync/semaphore"
)

const (
	// smallRequest is the largest request of the small lane: a cluster of about 50 nodes.
	smallRequest = 512 << 10

	// These are how many bytes of requests each lane works on at once.
	smallLaneBytes = 2 << 20
	largeLaneBytes = 6 << 20
)

// An admission bounds the bytes of the requests that are decoded at once. Each lane admits calls in
// the order of their arrival. There are two, so that a small cluster never waits behind large ones.
type admission struct{ small, large *semaphore.Weighted }

func newAdmission() admission {
	return admission{small: semaphore.NewWeighted(smallLaneBytes), large: semaphore.NewWeighted(largeLaneBytes)}
}

// enter waits for room for a request of some size, or until the call is cancelled.
// A request that is larger than its lane gets the lane to itself.
func (a admission) enter(ctx context.Context, bytes int) (leave func(), err error) {
	lane, weight := a.small, int64(bytes)
	if bytes > smallRequest {
		lane, weight = a.large, min(weight, largeLaneBytes)
	}
	if err := lane.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	return func() { lane.Release(weight) }, nil
}
