package server

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
)

func TestAdmission(t *testing.T) {
	const small, large, huge = smallRequest, largeLaneBytes / 2, 10 * largeLaneBytes
	type args struct {
		// sizes are those of the calls, in the order of their arrival. Then the calls at the positions in end are ended or cancelled.
		sizes, end []int
	}
	cases := map[string]struct {
		reason string
		args   args
		// want has the positions of the calls that have been admitted.
		want []int
	}{
		"Full":       {reason: "A call waits while its lane is full.", args: args{sizes: []int{large, large, large}}, want: []int{0, 1}},
		"Leaves":     {reason: "A call that ends makes room.", args: args{sizes: []int{large, large, large, large}, end: []int{0}}, want: []int{0, 1, 2}},
		"SmallFirst": {reason: "A small call passes the large ones that wait.", args: args{sizes: []int{huge, large, small}}, want: []int{0, 2}},
		"ManySmall":  {reason: "Small calls are bounded too, and keep no large one out.", args: args{sizes: []int{small, small, small, small, small, large}}, want: []int{0, 1, 2, 3, 5}},
		"Huge":       {reason: "A call larger than its lane is not overtaken, and runs alone.", args: args{sizes: []int{large, huge, large}, end: []int{0}}, want: []int{0, 1}},
		"Cancelled":  {reason: "A cancelled call stops holding up those behind it.", args: args{sizes: []int{large, huge, large}, end: []int{1}}, want: []int{0, 2}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a, admitted := newAdmission(), make(chan int, len(tc.args.sizes))
				var ends []context.CancelFunc
				for i, size := range tc.args.sizes {
					ctx, end := context.WithCancel(t.Context())
					ends = append(ends, end)
					go func() {
						if leave, err := a.enter(ctx, size); err == nil {
							admitted <- i
							<-ctx.Done()
							leave()
						}
					}()
					synctest.Wait()
				}
				for _, i := range tc.args.end {
					ends[i]()
					synctest.Wait()
				}
				var got []int
				for len(admitted) > 0 {
					got = append(got, <-admitted)
				}
				slices.Sort(got)
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n(-want +got):\n%s", tc.reason, diff)
				}
			})
		})
	}
}
