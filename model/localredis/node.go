package localredis

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

// Node is one server's process, and a folder for its files.
type Node struct {
	Port int
	// Follows is a replica's first primary.
	Follows *Node
	// FirstSlot and LastSlot are what a primary of a Cluster began with.
	FirstSlot, LastSlot int

	program  string
	folder   string
	settings []string
	sentinel bool

	process *os.Process
	ended   chan struct{}
}

func (g *Group) newNode(settings []string) *Node {
	port := g.plan.Port + len(g.Nodes())
	return &Node{
		Port:     port,
		program:  g.plan.Program,
		folder:   filepath.Join(g.folder, strconv.Itoa(port)),
		settings: append([]string{"bind " + loopback, fmt.Sprint("port ", port), "pidfile redis.pid"}, settings...),
	}
}

func (n *Node) Addr() string { return addrOf(n.Port) }
func (n *Node) URL() string  { return "redis://" + n.Addr() }

// Process is the latest that Start began.
func (n *Node) Process() *os.Process { return n.process }

// Start returns once the server listens. After Kill, it comes back with what it had on disk.
func (n *Node) Start(ctx context.Context) error {
	if n.process == nil {
		if err := n.writeSettings(); err != nil {
			return err
		}
	}
	log, err := os.Create(filepath.Join(n.folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := exec.Command(n.program, "./redis.conf")
	if n.sentinel {
		cmd.Args = append(cmd.Args, "--sentinel")
	}
	cmd.Dir = n.folder
	cmd.Env = append(os.Environ(), "LC_ALL=C") // Redis will not start in a locale that is not installed
	cmd.Stdout = log
	cmd.Stderr = log
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // its log says why
		close(ended)
	}()
	n.process = cmd.Process
	n.ended = ended
	return n.awaitListening(ctx, log.Name())
}

func (n *Node) writeSettings() error {
	if err := os.Mkdir(n.folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(n.folder, "redis.conf"), []byte(strings.Join(n.settings, "\n")+"\n"), 0o600)
}

// awaitListening goes by the log. An answer on the port could be from another program, which took it first.
func (n *Node) awaitListening(ctx context.Context, logFile string) error {
	return await(ctx, lang.Textf("the server on port %d to start", n.Port), func() (bool, error) {
		ended := n.hasEnded()
		text, err := os.ReadFile(logFile)
		log := strings.TrimSpace(string(text))
		switch {
		case ended && strings.Contains(log, "Address already in use"):
			return false, portTaken(n.Port)
		case ended:
			lastLine := log[strings.LastIndex(log, "\n")+1:]
			return false, lang.Errorf("%s ended at once, and its last words were %q; it must be Redis 6 or later, or Valkey", n.program, lastLine)
		}
		return strings.Contains(log, "Ready to accept connections") || strings.Contains(log, "+monitor master"), err
	})
}

func (n *Node) hasEnded() bool {
	select {
	case <-n.ended:
		return true
	default:
		return false
	}
}

// Kill is a crash: the server saves nothing and tells nobody. It returns once the process is gone.
func (n *Node) Kill() {
	if n.process != nil {
		_ = n.process.Kill() // it may have ended already
		<-n.ended
	}
}
