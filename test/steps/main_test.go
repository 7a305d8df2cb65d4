// The post-quantum key exchange doubles the cost of the thousands of handshakes here.
//go:debug tlsmlkem=0

package steps

import (
	"flag"
	"os"
	"testing"
)

// TestMain runs more tests at once than there are cores, because each mostly waits for its fake machines.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
