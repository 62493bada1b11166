package localredis

import (
	"net"
	"strconv"

	"cachelab/sim/lang"
)

const (
	loopback = "127.0.0.1"
	// busOffset is how far above its own port a node of a Cluster listens for the others.
	busOffset = 10_000
)

var errPortTaken = lang.Errorf("is taken; stop what has it, or choose other ports with --port")

func checkPorts(plan Plan) error {
	offsets := []int{0}
	if plan.clustered() {
		offsets = append(offsets, busOffset)
	}
	const lowest = 1024
	highest := 65536 - plan.size() - offsets[len(offsets)-1]
	if plan.Port < lowest || plan.Port > highest {
		return lang.Errorf("the first port must be from %d to %d, not %d", lowest, highest, plan.Port)
	}
	for _, offset := range offsets {
		for i := range plan.size() {
			port := plan.Port + offset + i
			listener, err := net.Listen("tcp", addrOf(port))
			if err != nil {
				return portTaken(port)
			}
			listener.Close()
		}
	}
	return nil
}

func portTaken(port int) error { return lang.Errorf("port %d %w", port, errPortTaken) }

func addrOf(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }
